"""Lesson 2's explorer: a confusion matrix to type in, lay out and read for either class."""

from typing import Any

from matplotlib.axes import Axes
from traitlets import Enum, Int, List

from quiddity.datasets.worked import screening
from quiddity.explorers.base import Explorer
from quiddity.metrics import ConfusionMatrix, Counts, count
from quiddity.plots.matrices import confusion_matrix

CLASSES = ("healthy", "sick")
METRICS = ("accuracy", "precision", "recall", "specificity")
LARGEST_COUNT = 999_999


def matrix() -> "MatrixExplorer":
    """Model B's matrix, with counts to edit and switches for its layout and its positive class.

    The explorer's `counts` follows its controls.

    >>> e = matrix()
    >>> e.positive = "healthy"
    >>> e.counts.fn
    18
    """
    return MatrixExplorer(table=_model_b())


class MatrixExplorer(Explorer):
    script = "matrix.js"
    title = "Matrix explorer"

    table = List(List(Int(min=0, max=LARGEST_COUNT), minlen=2, maxlen=2), minlen=2, maxlen=2).tag(
        sync=True
    )
    """The truth in rows and healthy first, whatever the switches say."""
    positive = Enum(CLASSES, "sick").tag(sync=True)
    rows = Enum(("truth", "prediction"), "truth").tag(sync=True)
    first = Enum(CLASSES, "healthy").tag(sync=True)
    metric = Enum(METRICS, None, allow_none=True).tag(sync=True)
    """The metric whose cells are lit."""

    @property
    def counts(self) -> Counts:
        """The counts on screen, under the names that the positive class gives them."""
        return ConfusionMatrix(self.table).per_class[CLASSES.index(self.positive)]

    def data(self) -> dict[str, Any]:
        return {
            "classes": CLASSES,
            "metrics": METRICS,
            "largest": LARGEST_COUNT,
            "original": _model_b(),
        }

    def picture(self) -> Axes:
        """In the course's own layout, which its labels spell out."""
        classes = sorted(CLASSES, key=lambda name: name == self.positive)
        return confusion_matrix(self.counts, classes=classes, shade=self.metric)


def _model_b() -> list[list[int]]:
    labels, _, model_b = screening()
    return count(labels=labels, predictions=model_b).matrix.tolist()
