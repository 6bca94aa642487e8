"""Validate, count, divide. Start reading at `counts.py`, which is lessons 2, 3 and 5 as code."""

from quiddity.metrics.counting import count
from quiddity.metrics.counts import Counts
from quiddity.metrics.curves import Sweep, sweep
from quiddity.metrics.intervals import Estimate, bootstrap, compare, wilson
from quiddity.metrics.multiclass import ConfusionMatrix, confusion_matrix

__all__ = [
    "ConfusionMatrix",
    "Counts",
    "Estimate",
    "Sweep",
    "bootstrap",
    "compare",
    "confusion_matrix",
    "count",
    "sweep",
    "wilson",
]
