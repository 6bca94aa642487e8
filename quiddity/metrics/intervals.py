"""How far a score might move on another test set of the same size."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from statistics import NormalDist
from typing import Any

import numpy as np

from quiddity.metrics.arguments import share, whole_number
from quiddity.metrics.binary import positive_rows
from quiddity.metrics.columns import Column, read_columns
from quiddity.metrics.counts import Counts
from quiddity.tables import PrintsAsTables, estimate_tables

Metric = str | Callable[[Counts], float]
METRIC_NAMES = ("accuracy", "precision", "recall", "specificity", "f1")
MAX_RESAMPLES = 1_000_000


def wilson(successes: int, trials: int, level: float = 0.95) -> tuple[float, float]:
    """The Wilson interval for a share, such as recall's TP out of TP + FN. nan with no trials.

    >>> [round(end, 2) for end in wilson(8, 10)]
    [0.49, 0.94]
    """
    successes, trials = whole_number(successes, "successes"), whole_number(trials, "trials")
    if successes > trials:
        raise ValueError(f"successes ({successes}) cannot be more than trials ({trials}).")
    z = -NormalDist().inv_cdf(_tail(level))
    if trials == 0:
        return math.nan, math.nan
    centre = (successes + z**2 / 2) / (trials + z**2)
    margin = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    return (
        0.0 if successes == 0 else centre - margin,
        1.0 if successes == trials else centre + margin,
    )


@dataclass(frozen=True)
class Estimate(PrintsAsTables):
    """A measured value and its percentile-bootstrap interval."""

    value: float
    low: float
    high: float
    level: float
    undefined: int
    """How many resamples were left out because the metric was undefined on them."""

    _tables = estimate_tables


def bootstrap(
    counts: Counts,
    metric: Metric = "f1",
    *,
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
) -> Estimate:
    """Redraw the test rows with replacement, and see how far a metric moves.

    `metric` is a name such as "recall", or a function of Counts. The rows must be independent.

    >>> round(bootstrap(Counts(tp=8, fp=18, fn=2, tn=972), "f1").value, 3)
    0.444
    """
    if not isinstance(counts, Counts):
        raise ValueError("bootstrap takes Counts: call count(labels=..., predictions=...) first.")
    score = _scorer(metric)
    cells = np.array([[counts.tn, counts.fp], [counts.fn, counts.tp]])
    draws = [score(_counts(drawn)) for drawn in _redrawn(cells, resamples, seed)]
    return _estimate(score(counts), draws, level)


def compare(
    *,
    labels: Any,
    first: Any,
    second: Any,
    metric: Metric = "f1",
    positive: Any = None,
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
) -> Estimate:
    """The `first` model's score minus the `second`'s, from their predictions for the same rows.

    Each resample scores both models on the same redrawn rows, so luck that they share cancels.
    """
    labels, first, second = read_columns(labels=labels, first=first, second=second)
    truth, by_first, by_second = positive_rows(positive, labels=labels, first=first, second=second)
    cells = np.bincount(4 * truth + 2 * by_first + by_second, minlength=8).reshape(2, 2, 2)
    score = _scorer(metric)

    def difference(table: Column) -> float:
        return score(_counts(table.sum(axis=2))) - score(_counts(table.sum(axis=1)))

    draws = [difference(drawn) for drawn in _redrawn(cells, resamples, seed)]
    return _estimate(difference(cells), draws, level)


def _redrawn(cells: Column, resamples: int, seed: int) -> Iterator[Column]:
    """Rows in one cell are alike, so redrawing the rows is one multinomial draw over the cells."""
    resamples = whole_number(resamples, "resamples")
    if not 1 <= resamples <= MAX_RESAMPLES:
        raise ValueError(f"resamples must be between 1 and {MAX_RESAMPLES:,}, not {resamples:,}.")
    rows = int(cells.sum())
    generator = np.random.default_rng(whole_number(seed, "seed"))
    draws = generator.multinomial(rows, cells.ravel() / max(rows, 1), size=resamples)
    return iter(draws.reshape(resamples, *cells.shape))


def _counts(table: Column) -> Counts:
    (tn, fp), (fn, tp) = table.tolist()
    return Counts(tp=tp, fp=fp, fn=fn, tn=tn)


def _scorer(metric: Metric) -> Callable[[Counts], float]:
    if callable(metric):
        return metric
    if metric not in METRIC_NAMES:
        raise ValueError(f"metric must be a function or one of {METRIC_NAMES}, not {metric!r}.")
    return attrgetter(metric)


def _tail(level: float) -> float:
    level = share(level, "level")
    if level in (0, 1):
        raise ValueError("level must be above 0 and below 1, such as 0.95.")
    return (1 - level) / 2


def _estimate(value: float, draws: list[float], level: float) -> Estimate:
    tail = _tail(level)
    defined = [draw for draw in draws if not math.isnan(draw)]
    low, high = np.quantile(defined, [tail, 1 - tail]).tolist() if defined else [math.nan] * 2
    return Estimate(float(value), low, high, float(level), undefined=len(draws) - len(defined))
