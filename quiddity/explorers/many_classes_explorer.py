"""Lesson 7's explorer: a matrix of many classes, folded to four counts for one of them."""

from typing import Any

from matplotlib.axes import Axes
from traitlets import Int, TraitError, validate

from quiddity.explorers.base import Explorer
from quiddity.metrics import ConfusionMatrix, Counts
from quiddity.plots.per_class import one_against_the_rest

GARDEN = ConfusionMatrix([[120, 15, 5], [10, 85, 8], [3, 7, 92]], classes=["cat", "fox", "badger"])
MOST_CLASSES = 12


def many_classes(matrix: ConfusionMatrix = GARDEN) -> "FoldingExplorer":
    """Choose a class, and see the matrix fold into that class's four counts.

    The explorer's `positive` and `counts` follow the choice.

    many_classes(q.confusion_matrix(labels=y, predictions=p))
    """
    if not isinstance(matrix, ConfusionMatrix):
        raise ValueError(
            f"Explore the result of q.confusion_matrix, not a {type(matrix).__name__}. "
            "For a table of counts, use q.ConfusionMatrix(table)."
        )
    if not 2 <= len(matrix.classes) <= MOST_CLASSES:
        raise ValueError(
            f"The explorer has room for 2 to {MOST_CLASSES} classes, not {len(matrix.classes):,}. "
            "Read any class's counts from .per_class instead."
        )
    return FoldingExplorer(matrix)


class FoldingExplorer(Explorer):
    script = "many_classes.js"
    title = "Many-class explorer"

    # A place in `matrix.classes`, since a label need not survive the trip through JSON.
    chosen = Int(0).tag(sync=True)

    def __init__(self, matrix: ConfusionMatrix) -> None:
        self.matrix = matrix
        super().__init__()

    @validate("chosen")
    def _names_a_class(self, proposal: Any) -> int:
        if proposal.value not in range(size := len(self.matrix.classes)):
            raise TraitError(f"chosen must be from 0 to {size - 1}, not {proposal.value}.")
        return int(proposal.value)

    @property
    def positive(self) -> Any:
        return self.matrix.classes[self.chosen]

    @positive.setter
    def positive(self, label: Any) -> None:
        if label not in self.matrix.classes:
            raise ValueError(f"positive must be one of {self.matrix.classes}, not {label!r}.")
        self.chosen = self.matrix.classes.index(label)

    @property
    def counts(self) -> Counts:
        return self.matrix.per_class[self.positive]

    def data(self) -> dict[str, Any]:
        return {"names": list(map(str, self.matrix.classes)), "cells": self.matrix.matrix.tolist()}

    def picture(self) -> Axes:
        return one_against_the_rest(self.matrix, self.positive)[0]
