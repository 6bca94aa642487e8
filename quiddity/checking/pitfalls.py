"""Slips of Python or PyTorch, rather than of understanding, whose own errors say little."""

import dis
import re
from types import FunctionType
from typing import Any

_BY_ERROR = {
    r"mean\(\): could not infer": "A mean needs decimals: call `.float()` before `.mean()`.",
    r"Boolean value of Tensor": (
        "`if`, `and` and `or` take one value, not a tensor of them. Join conditions with `&` or "
        "`|`, and put each in its own brackets."
    ),
    r"for \^|bitwise_xor": "In Python a power is `**`, not `^`.",
}


def advice_on_error(error: BaseException) -> str:
    return next((text for sign, text in _BY_ERROR.items() if re.search(sign, str(error))), "")


def advice_on_code(function: Any) -> str:
    """For a wrong result that matches no misconception."""
    steps = list(dis.get_instructions(function)) if isinstance(function, FunctionType) else []
    if any(step.opname == "BINARY_OP" and step.argrepr == "^" for step in steps):
        return "If you meant `^` as a power, write `**`."
    if any(step.opname == "UNARY_INVERT" for step in steps):
        return "Check each `~`: it flips True and False, but turns 0 and 1 into -1 and -2."
    return ""
