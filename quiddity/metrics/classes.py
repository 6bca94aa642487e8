"""Number the classes 0, 1, 2, ... whatever they are called."""

from typing import Any

import numpy as np

from quiddity.metrics.binary import refuse_any_missing, refuse_scores
from quiddity.metrics.columns import Column, native, read_columns

MAX_CLASSES = 2_000
"""The table grows with the square of this, and more nearly always means ids given as classes."""

FIRST_LOOK_ROWS = 50_000


def read_classes(classes: Any) -> tuple[Any, ...]:
    (column,) = read_columns(classes=classes)
    _refuse_too_many(len(column))
    refuse_any_missing(column, "classes")
    names = tuple(native(name) for name in column)
    if len(set(names)) < len(names):
        raise ValueError("classes names the same class twice.")
    return names


def class_numbers(classes: Any, **columns: Column) -> tuple[tuple[Any, ...], list[Column]]:
    """The classes, and for each column every row's position among them, as int64."""
    seen = {name: _distinct(column, name) for name, column in columns.items()}
    classes = read_classes(_sorted_classes(seen) if classes is None else classes)
    position = {label: index for index, label in enumerate(classes)}
    numbered = []
    for name, column in columns.items():
        if strays := [value for value in seen[name] if value not in position]:
            raise ValueError(
                f"{name} has the stray value {strays[0]!r}, which is not in classes. List the "
                "values that occur. To rename them afterwards, use "
                "ConfusionMatrix(result.matrix, classes=names)."
            )
        if column.dtype.kind == "O":
            numbered.append(np.array([position[value] for value in column], dtype=np.int64))
        else:
            positions = np.array([position[value] for value in seen[name]], dtype=np.int64)
            numbered.append(positions[np.array(seen[name], column.dtype).searchsorted(column)])
    return classes, numbered


def _distinct(column: Column, name: str) -> list[Any]:
    refuse_any_missing(column, name)
    # A look at the start refuses ids or scores without sorting millions of them.
    for rows in (column[:FIRST_LOOK_ROWS], column):
        distinct = dict.fromkeys(rows) if column.dtype.kind == "O" else np.unique(rows)
        values = [native(value) for value in list(distinct)[: MAX_CLASSES + 1]]
        for value in values:
            refuse_scores(value, name)
        _refuse_too_many(len(values))
    return values


def _sorted_classes(seen: dict[str, list[Any]]) -> list[Any]:
    try:
        return sorted({value for values in seen.values() for value in values})
    except TypeError:
        raise ValueError(
            "labels and predictions mix text with numbers. Code the classes one way in both."
        ) from None


def _refuse_too_many(classes: int) -> None:
    if classes > MAX_CLASSES:
        raise ValueError(
            f"There are more classes than the limit of {MAX_CLASSES:,}. "
            "Were ids or scores given in place of classes?"
        )
