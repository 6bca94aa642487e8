"""How results print: the same small tables in a notebook and in a terminal.

Kept out of `metrics/`, which only names the layout that each result uses.
"""

import math
from dataclasses import dataclass
from typing import Any

from quiddity.text import inert_html, printable

WHY_UNDEFINED = {
    "accuracy": "there are no rows",
    "precision": "nothing was flagged",
    "recall": "there are no positives",
    "specificity": "there are no negatives",
    "f1": "there are no positives and nothing was flagged",
}
METRIC_TITLES = {name: name.replace("f1", "F1") for name in WHY_UNDEFINED}
MOST_ROWS_SHOWN = 11
MOST_CLASSES_SHOWN = 20


@dataclass(frozen=True)
class Table:
    """The first row and the first column are headings."""

    rows: list[list[str]]
    note: str = ""

    def text(self) -> str:
        rows = [[printable(cell) for cell in row] for row in self.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
            for row in rows
        ]
        return "\n".join([*lines, printable(self.note)]).rstrip()

    def html(self) -> str:
        head, *body = [[inert_html(cell) for cell in row] for row in self.rows]
        heading = "".join(f"<th>{cell}</th>" if cell else "<td></td>" for cell in head)
        lines = "".join(
            f"<tr><th>{name}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
            for name, *cells in body
        )
        note = f"<p>{inert_html(self.note)}</p>" if self.note else ""
        return (
            '<div style="overflow-x:auto"><table class="dataframe" style="margin-left:0">'
            f"<thead><tr>{heading}</tr></thead><tbody>{lines}</tbody></table>{note}</div>"
        )


class PrintsAsTables:
    _tables: Any

    def __str__(self) -> str:
        return "\n\n".join(table.text() for table in self._tables())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self) if len(printer.stack) > 1 else str(self))  # brief inside a list

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self._tables())


def decimal(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value:.3f}"


def counts_tables(counts: Any) -> list[Table]:
    matrix = [
        ["", "predicted negative", "predicted positive"],
        ["really negative", f"TN {counts.tn:,}", f"FP {counts.fp:,}"],
        ["really positive", f"FN {counts.fn:,}", f"TP {counts.tp:,}"],
    ]
    values = {name: getattr(counts, name) for name in WHY_UNDEFINED}
    reasons = [
        f"{name.capitalize()} is undefined: {WHY_UNDEFINED[name]}."
        for name, value in values.items()
        if math.isnan(value)
    ]
    metrics = [["", *METRIC_TITLES.values()], ["value", *map(decimal, values.values())]]
    return [Table(matrix), Table(metrics, " ".join(reasons))]


def sweep_tables(sweep: Any) -> list[Table]:
    thresholds = sweep.thresholds.numpy()
    last, shown = len(thresholds) - 1, min(len(thresholds), MOST_ROWS_SHOWN)
    rows = [["threshold", "TP", "FP", "FN", "precision", "recall"]]
    for step in range(shown):
        threshold = thresholds[step * last // max(shown - 1, 1)]
        c = sweep.at(threshold)
        counts = [f"{count:,}" for count in (c.tp, c.fp, c.fn)]
        rows.append([str(threshold), *counts, decimal(c.precision), decimal(c.recall)])
    note = (
        f"{shown} of {last + 1:,} thresholds. Precision is undefined where nothing is flagged. "
        f"Average precision {decimal(sweep.average_precision)}, ROC AUC {decimal(sweep.roc_auc)}"
    )
    lacking = " and no ".join(name for name in ("positives", "negatives") if not getattr(c, name))
    return [Table(rows, note + (f": there are no {lacking}." if lacking else "."))]


def confusion_tables(confusion: Any) -> list[Table]:
    names = [str(label) for label in confusion.classes]
    metrics = ("precision", "recall", "f1")
    per_class = list(zip(names, confusion.per_class.values(), strict=True))
    report = [["class", "precision", "recall", "F1", "true rows"]]
    for name, counts in per_class[:MOST_CLASSES_SHOWN]:
        report.append(
            [name, *(decimal(getattr(counts, m)) for m in metrics), f"{counts.positives:,}"]
        )
    for kind in ("macro", "weighted", "micro"):
        average = getattr(confusion, kind)
        report.append([f"{kind} average", *(decimal(getattr(average, m)) for m in metrics), ""])

    notes = [f"Accuracy {decimal(confusion.accuracy)}."]
    for metric, reason in [("precision", "never predicted"), ("recall", "never the true class")]:
        if left_out := [name for name, c in per_class if math.isnan(getattr(c, metric))]:
            listed = ", ".join(left_out[:5]) + (" and others" if left_out[5:] else "")
            notes.append(f"{metric.capitalize()} is undefined for {listed} ({reason}).")
    if notes[1:]:
        notes.append("Undefined scores are left out of the averages.")
    if len(names) > MOST_CLASSES_SHOWN:
        notes.append(f"Showing {MOST_CLASSES_SHOWN} of {len(names):,} classes; see .per_class.")
        return [Table(report, " ".join(notes))]
    matrix = [["", *(f"predicted {name}" for name in names)]]
    for name, row in zip(names, confusion.matrix.tolist(), strict=True):
        matrix.append([f"really {name}", *(f"{cell:,}" for cell in row)])
    return [Table(matrix), Table(report, " ".join(notes))]


def estimate_tables(estimate: Any) -> list[Table]:
    interval = f"{decimal(estimate.low)} to {decimal(estimate.high)}"
    rows = [
        ["", "measured", f"{100 * estimate.level:g}% interval"],
        ["estimate", decimal(estimate.value), interval],
    ]
    note = f"{estimate.undefined:,} resamples had an undefined score (0/0) and were left out."
    return [Table(rows, note if estimate.undefined else "")]
