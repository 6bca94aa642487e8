"""More than two classes: one table of counts, folded to four for each class in turn."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
import torch

from quiddity.metrics.arguments import whole_number
from quiddity.metrics.classes import class_numbers, read_classes
from quiddity.metrics.columns import read_columns
from quiddity.metrics.counts import Counts, ratio
from quiddity.tables import PrintsAsTables, confusion_tables


def confusion_matrix(*, labels: Any, predictions: Any, classes: Any = None) -> "ConfusionMatrix":
    """Count each pair of true and predicted class.

    `classes` fixes the order, and keeps a class in the table even if it never occurs. Without
    it the classes are those that occur, sorted.

    >>> confusion_matrix(labels=["cat", "dog"], predictions=["dog", "dog"]).matrix.tolist()
    [[0, 1], [0, 1]]
    """
    labels, predictions = read_columns(labels=labels, predictions=predictions)
    classes, (truth, predicted) = class_numbers(classes, labels=labels, predictions=predictions)
    size = len(classes)
    cells = np.bincount(truth * size + predicted, minlength=size * size)
    return ConfusionMatrix(cells.reshape(size, size), classes=classes)


@dataclass(frozen=True)
class Average:
    """Scores over all classes. A class whose score is undefined is left out of that score."""

    precision: float
    recall: float
    f1: float


class ConfusedPair(NamedTuple):
    """Two classes, and how often either was taken for the other."""

    first: Any
    second: Any
    errors: int


class ConfusionMatrix(PrintsAsTables):
    """A square table of counts: rows are the truth and columns the prediction.

    >>> ConfusionMatrix([[120, 15, 5], [10, 85, 8], [3, 7, 92]]).per_class[0]
    Counts(tp=120, fp=13, fn=20, tn=192)
    """

    def __init__(self, matrix: Any, *, classes: Any = None) -> None:
        if hasattr(matrix, "iloc") and hasattr(matrix, "columns"):
            named = _frame_classes(matrix)
            classes = named if classes is None else classes
        self._cells = _read_table(matrix)
        self._classes = read_classes(range(len(self._cells)) if classes is None else classes)
        if len(self._classes) != len(self._cells):
            raise ValueError(
                f"classes has {len(self._classes)} names for {len(self._cells)} rows of counts."
            )

    @property
    def classes(self) -> tuple[Any, ...]:
        return self._classes

    @property
    def matrix(self) -> torch.Tensor:
        return self._cells.clone()

    @property
    def accuracy(self) -> float:
        return ratio(int(self._cells.trace()), int(self._cells.sum()))

    @property
    def per_class(self) -> Mapping[Any, Counts]:
        """Each class against the rest, keyed by its label."""
        tp = self._cells.diagonal()
        fp = self._cells.sum(dim=0) - tp
        fn = self._cells.sum(dim=1) - tp
        tn = self._cells.sum() - tp - fp - fn
        rows = zip(self._classes, torch.stack([tp, fp, fn, tn], dim=1).tolist(), strict=True)
        return MappingProxyType(
            {label: Counts(tp=tp, fp=fp, fn=fn, tn=tn) for label, (tp, fp, fn, tn) in rows}
        )

    @property
    def macro(self) -> Average:
        """Every class counts the same, however rare."""
        return _average([(counts, 1) for counts in self.per_class.values()])

    @property
    def weighted(self) -> Average:
        """Each class counts as much as it has true rows."""
        return _average([(counts, counts.positives) for counts in self.per_class.values()])

    @property
    def micro(self) -> Average:
        """Every row counts the same: pool the counts, then divide."""
        pooled = sum(self.per_class.values(), start=Counts(tp=0, fp=0, fn=0, tn=0))
        return Average(pooled.precision, pooled.recall, pooled.f1)

    def most_confused(self, limit: int = 3) -> list[ConfusedPair]:
        """The pairs of classes with the most errors between them, in either direction."""
        between = (self._cells + self._cells.T).triu(diagonal=1)
        errors, places = between.flatten().sort(descending=True, stable=True)
        size, limit = len(self._classes), whole_number(limit, "limit")
        return [
            ConfusedPair(self._classes[place // size], self._classes[place % size], count)
            for count, place in zip(errors[:limit].tolist(), places[:limit].tolist(), strict=True)
            if count
        ]

    def __repr__(self) -> str:
        return f"ConfusionMatrix({self._cells.tolist()}, classes={list(self._classes)})"

    _tables = confusion_tables


def _average(weighted_counts: list[tuple[Counts, int]]) -> Average:
    def mean(metric: str) -> float:
        scored = [(getattr(counts, metric), weight) for counts, weight in weighted_counts]
        defined = [(score, weight) for score, weight in scored if not math.isnan(score)]
        return ratio(sum(s * w for s, w in defined), sum(w for _, w in defined))

    return Average(mean("precision"), mean("recall"), mean("f1"))


def _frame_classes(frame: Any) -> list[Any]:
    """pandas.crosstab leaves out a row or column that is empty, which shifts the diagonal."""
    rows, columns = list(frame.index), list(frame.columns)
    if rows != columns and type(frame.index).__name__ != "RangeIndex":
        raise ValueError(
            "The data frame's rows and columns must name the same classes in the same order. "
            "Reindex it, or use confusion_matrix(labels=..., predictions=...)."
        )
    return columns


def _read_table(matrix: Iterable[Iterable[int]]) -> torch.Tensor:
    try:
        cells = np.asarray(matrix.tolist() if isinstance(matrix, torch.Tensor) else matrix)
    except ValueError:
        raise ValueError("The matrix must be square, but its rows differ in length.") from None
    if cells.shape in [(0,), (0, 0)]:
        return torch.zeros((0, 0), dtype=torch.int64)
    if cells.ndim != 2 or cells.shape[0] != cells.shape[1]:
        raise ValueError(f"The matrix must be square, not of shape {cells.shape}.")
    if cells.dtype.kind not in "iuf" or not ((cells >= 0) & (cells == np.floor(cells))).all():
        raise ValueError("The matrix must hold counts: whole numbers, zero or more.")
    if cells.sum(dtype=np.float64) >= 2**62:
        raise ValueError("The matrix must hold counts that add up to less than 2**62.")
    return torch.from_numpy(cells.astype(np.int64))
