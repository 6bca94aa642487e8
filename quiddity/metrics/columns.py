"""Turn whatever holds a column of data into a NumPy array, or say what is wrong with it.

NumPy does the counting because it shares a CPU tensor's memory, holds text labels too, and sorts
several times faster than torch does on a CPU.
"""

import math
from collections.abc import Iterator, Mapping, Set
from decimal import Decimal
from numbers import Real
from typing import Any, NoReturn

import numpy as np
import torch
from numpy.typing import NDArray

from quiddity.metrics.arguments import real_number

Column = NDArray[Any]
LARGEST_EXACT_INTEGER = 2**53


def read_columns(**named: Any) -> list[Column]:
    """Read arguments that must describe the same rows, in the same order."""
    columns = [_read(values, name) for name, values in named.items()]
    for name, column in zip(named, columns, strict=True):
        if len(column) != len(columns[0]):
            raise ValueError(
                f"{next(iter(named))} and {name} have different lengths: "
                f"{len(columns[0]):,} and {len(column):,}. Each needs one value per row."
            )
    indexed = [(name, values.index) for name, values in named.items() if hasattr(values, "iloc")]
    for name, index in indexed[1:]:
        if not index.equals(indexed[0][1]):
            raise ValueError(
                f"{indexed[0][0]} and {name} are pandas series whose indexes differ, so their rows "
                "may not match. Align them, or pass .to_numpy() to match rows by position."
            )
    return columns


def _read(values: Any, name: str) -> Column:
    if isinstance(values, torch.Tensor):
        column = _from_tensor(values)
    elif isinstance(values, str | bytes | Mapping | Set | Iterator) or values is None:
        raise ValueError(f"{name} must be a list, array, series or tensor, not {_kind(values)}.")
    elif isinstance(values, list | tuple):
        column = _from_list(values, name)
    elif isinstance(values, np.ma.MaskedArray) and values.mask.any():
        refuse_missing(name, int(np.argmax(values.mask)))
    else:
        column = np.asarray(values)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        advice = " If it has a column per class, choose one, or take argmax(dim=1)."
        raise ValueError(
            f"{name} must have shape (N,) or (N, 1), not {column.shape}."
            + (advice if column.ndim == 2 else "")
        )
    kinds = set(map(type, column)) if column.dtype.kind == "O" else ()
    if any(issubclass(kind, list | np.ndarray | Mapping | Set) for kind in kinds):
        raise ValueError(f"{name} must hold one value in each row, not a list or an array.")
    return column


def _from_tensor(tensor: torch.Tensor) -> Column:
    if tensor.layout != torch.strided:
        tensor = tensor.to_dense()
    if tensor.is_floating_point() and tensor.element_size() < 4:
        tensor = tensor.float()
    return tensor.numpy(force=True)


def _from_list(values: list[Any] | tuple[Any, ...], name: str) -> Column:
    if any(issubclass(kind, torch.Tensor) for kind in set(map(type, values))):
        values = [_from_tensor(v) if isinstance(v, torch.Tensor) else v for v in values]
    try:
        column = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"{name} has rows of different lengths. If they are batches, join them with torch.cat."
        ) from None
    # NumPy would quietly turn the 1 and the nan of [1, "spam", nan] into text.
    return np.asarray(values, dtype=object) if column.dtype.kind in "US" else column


def _kind(value: Any) -> str:
    return "None" if value is None else f"a {type(value).__name__}"


def is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA is neither equal nor unequal to anything
        return True


def refuse_missing(name: str, row: int) -> NoReturn:
    raise ValueError(f"{name} has a missing value at row {row:,}. Drop that row or fill it in.")


def native(value: Any) -> Any:
    """A NumPy or torch scalar as the Python value that a person would have typed."""
    return value.item() if isinstance(value, np.generic | torch.Tensor) else value


def as_scores(column: Column) -> Column:
    """Finite float32 or float64 values. float32 stays float32, so ties fall as they do in torch."""
    if column.dtype.kind == "O":
        for row, value in enumerate(column):
            if is_missing(value):
                refuse_missing("scores", row)
            if not isinstance(value, Real | Decimal):
                raise ValueError(f"scores must be numbers, but row {row:,} holds {value!r}.")
    elif column.dtype.kind not in "biuf":
        raise ValueError(f"scores must be real numbers, not values of type {column.dtype}.")
    narrow = column.dtype.kind == "f" and column.dtype.itemsize <= 4
    scores = column.astype(np.float32 if narrow else np.float64, copy=False)
    if len(scores) == 0:
        return scores
    lowest, highest = float(scores.min()), float(scores.max())  # either is nan if any score is
    if not (math.isfinite(lowest) and math.isfinite(highest)):
        row = int(np.argmin(np.isfinite(scores)))
        raise ValueError(f"scores must be finite, but row {row:,} holds {scores[row]}.")
    if column.dtype.kind in "iu" and max(-lowest, highest) >= LARGEST_EXACT_INTEGER:
        raise ValueError("Whole-number scores must be below 2**53, or some would tie by rounding.")
    return scores


def as_threshold(threshold: Any, scores: Column) -> Any:
    """The threshold at the scores' own width: a float32 0.8 is not above 0.8."""
    with np.errstate(over="ignore"):
        return scores.dtype.type(real_number(threshold, "threshold"))
