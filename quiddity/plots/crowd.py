"""A crowd of patients, one mark each, as one or more models see them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from quiddity.metrics import count
from quiddity.plots import style
from quiddity.plots.style import axes, describe, styled

PANEL = (4.2, 3.5)
MOST_PATIENTS = 2_000


@styled
def patients(
    *, labels: Any, predictions: Mapping[str, Any], ax: Sequence[Axes] | None = None
) -> list[Axes]:
    """One panel for each model: the sick are diamonds, and whoever is flagged has a ring.

    patients(labels=labels, predictions={"Model A": model_a, "Model B": model_b})
    """
    if not isinstance(predictions, Mapping) or not predictions:
        raise ValueError('Name each model, as in predictions={"Model A": model_a}.')
    if not 1 <= len(labels) <= MOST_PATIENTS:
        raise ValueError(f"There is room for 1 to {MOST_PATIENTS:,} patients, not {len(labels):,}.")
    size = (PANEL[0] * len(predictions), PANEL[1])
    panels = list(np.ravel(axes(ax, size, len(predictions), gridspec_kw={"wspace": 0.06})))
    for panel, (name, predicted) in zip(panels, predictions.items(), strict=True):
        _draw_crowd(panel, name, labels, predicted)
    marks, names = panels[0].get_legend_handles_labels()
    panels[0].figure.legend(marks, names, loc="outside lower center", ncols=3, handletextpad=0.1)
    return panels


def _draw_crowd(ax: Axes, name: str, labels: Any, predictions: Any) -> None:
    counts = count(labels=labels, predictions=predictions)
    sick, flagged = (
        np.array([value == 1 for value in _listed(column)]) for column in (labels, predictions)
    )
    rows = math.ceil(math.sqrt(counts.total / 1.6))
    x, y = np.divmod(np.arange(counts.total), rows)
    area = min(1000 / counts.total, 8)
    ax.scatter(x[~sick], y[~sick], 9 * area, style.NEGATIVE, linewidths=0, label="healthy")
    ax.scatter(
        x[sick], y[sick], 17 * area, style.POSITIVE, marker="D",
        edgecolors=style.POSITIVE_DARK, linewidths=0.6, label="sick",
    )  # fmt: skip
    ax.scatter(
        x[flagged], y[flagged], 68 * area, "none",
        edgecolors=style.ACCENT, linewidths=1.2, label="flagged by the model",
    )  # fmt: skip
    ax.set(xlim=(-1, x.max() + 1), ylim=(rows, -1), aspect="equal")
    ax.set_axis_off()

    summary = (
        f"right about {counts.tp + counts.tn:,} of {counts.total:,}; "
        f"finds {counts.tp:,} of the {counts.positives:,} sick"
    )
    ax.set_title(name, pad=20)
    ax.annotate(summary, (0, 1), (0, 5), "axes fraction", "offset points", color=style.MUTED)
    describe(ax, f"{name}, one mark a patient: {summary}; flags {counts.fp:,} who are healthy.")


def _listed(column: Any) -> list[Any]:
    return list(np.ravel(column.tolist() if hasattr(column, "tolist") else list(column)))
