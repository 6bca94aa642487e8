"""Live figures. Each keeps its state in attributes that the next cell can read or set."""

from quiddity.explorers.clinic import patients
from quiddity.explorers.costs import cost
from quiddity.explorers.crossings import ten_patients
from quiddity.explorers.folding import many_classes
from quiddity.explorers.layouts import matrix
from quiddity.explorers.plane import fbeta
from quiddity.explorers.samples import sampling
from quiddity.explorers.side_by_side import playground
from quiddity.explorers.thresholds import threshold

__all__ = [
    "cost",
    "fbeta",
    "many_classes",
    "matrix",
    "patients",
    "playground",
    "sampling",
    "ten_patients",
    "threshold",
]
