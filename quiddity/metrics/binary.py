"""Decide, row by row, which of two classes a label or a prediction names."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from quiddity.metrics.columns import Column, is_missing, native, refuse_missing

Mask = NDArray[np.bool_]

CHUNK_ROWS = 32_768
"""Few enough to stay in the processor's cache between being checked and being compared."""


def positive_rows(positive: Any, **columns: Column) -> list[Mask]:
    """For each column, True where it names the positive class. All must use the same two values."""
    if positive is None:
        return [_ones(column, name) for name, column in columns.items()]
    positive = native(positive)
    if is_missing(positive) or np.ndim(positive) != 0:
        raise ValueError(f"positive= must be a single label, not {positive!r}.")
    masks, others = [], []
    for name, column in columns.items():
        refuse_any_missing(column, name)
        mask = column == positive
        if not mask.all():
            others.append(native(column[np.argmin(mask)]))
            if name != "labels" and len(others) == 1:
                refuse_scores(others[0], name)
            stray = ~(mask | (column == others[0]))
            if stray.any():
                _refuse_third_class(columns, name, int(np.argmax(stray)), positive, others[0])
        masks.append(mask)
    if others and isinstance(others[0], str) != isinstance(positive, str):
        raise ValueError(
            f"positive={positive!r} is not the same type as the label {others[0]!r}: "
            "one is text and the other is not."
        )
    return masks


def _ones(column: Column, name: str) -> Mask:
    if column.dtype == np.bool_:
        return column
    if column.dtype.kind == "O":
        refuse_any_missing(column, name)
    mask = np.empty(len(column), dtype=np.bool_)
    for start in range(0, len(column), CHUNK_ROWS):
        rows = slice(start, start + CHUNK_ROWS)
        mask[rows] = column[rows] == 1
        if not _only_zeros_and_ones(column[rows]):
            _refuse_stray(column, name, int(np.argmax((column != 0) & (column != 1))))
    return mask


def _only_zeros_and_ones(chunk: Column) -> bool:
    if chunk.dtype.kind in "iu":
        return bool(np.bitwise_or.reduce(chunk) in (0, 1))  # any other integer sets a higher bit
    return bool(((chunk == 0) | (chunk == 1)).all())


def refuse_any_missing(column: Column, name: str) -> None:
    if column.dtype.kind == "O":
        for row, value in enumerate(column):
            if is_missing(value):
                refuse_missing(name, row)
    elif column.dtype.kind == "f" and np.isnan(column).any():
        refuse_missing(name, int(np.argmax(np.isnan(column))))


def _refuse_stray(column: Column, name: str, row: int) -> NoReturn:
    value = native(column[row])
    if is_missing(value):
        refuse_missing(name, row)
    refuse_scores(value, name)
    raise ValueError(
        f"{name} has the stray value {value!r} at row {row:,}; expected 0 and 1, or booleans. "
        "For another two-class coding, name the positive class with positive=. "
        "For more classes, use confusion_matrix."
    )


def _refuse_third_class(
    columns: dict[str, Column], name: str, row: int, positive: Any, other: Any
) -> NoReturn:
    value = native(columns[name][row])
    if name != "labels":
        refuse_scores(value, name)
        refuse_scores(other, name)
    if not any((column == positive).any() for column in columns.values()):
        raise ValueError(
            f"positive={positive!r} never occurs. The values include {other!r} and {value!r}."
        )
    raise ValueError(
        f"{name} has the stray value {value!r} at row {row:,}, a third class beside {positive!r} "
        f"and {other!r}. Correct it, or for more classes use confusion_matrix."
    )


def refuse_scores(value: Any, name: str) -> None:
    """A fraction where a class belongs is nearly always a score in the wrong argument."""
    if isinstance(value, float) and not value.is_integer():
        advice = (
            "Labels are the true classes: are the arguments the wrong way round?"
            if name == "labels"
            else "Turn scores into classes first, or give count scores= and threshold=."
        )
        raise ValueError(f"{name} holds values like {value:.6g}, which look like scores. {advice}")
