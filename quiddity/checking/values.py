"""Judge an answer that was worked out by hand."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from quiddity.checking.reading import flatten, is_number, plain, shaped_like, show
from quiddity.checking.verdict import Slip, Wrong

Match = Callable[[float, float], bool]


def same(got: float, right: float, tolerance: float = 1e-5) -> bool:
    """Equal as far as float32 arithmetic can tell. nan equals only nan, and counts are exact."""
    if math.isnan(right) or math.isnan(got):
        return math.isnan(right) and math.isnan(got)
    if isinstance(right, int) and right > 1:
        return abs(got - right) < 1e-3
    return math.isclose(got, right, rel_tol=tolerance, abs_tol=tolerance / 100)


def rounds(got: float, right: float) -> bool:
    """Whether `got` is `right` rounded to two or more significant digits, or cut off at three."""
    if same(got, right):
        return True
    if isinstance(right, int) or not math.isfinite(right) or right == 0 or got == 1:
        return False
    first_digit = math.floor(math.log10(abs(right)))
    for digits in range(2, 7):
        unit = 10.0 ** min(first_digit - digits + 1, 0)
        nearest = [math.floor(right / unit + 0.5 + nudge) for nudge in (-1e-9, 1e-9)]
        cut_off = [math.trunc(right / unit)] if digits >= 3 else []
        if any(same(got, steps * unit) for steps in nearest + cut_off):
            return True
    return False


def agree(got: Any, right: Any, match: Match = same) -> bool:
    """Whether two plain values have the same form and matching numbers."""
    try:
        got = shaped_like(right, got)
    except Wrong:
        return False
    return all(map(match, flatten(got), flatten(right)))


def is_percentage(got: float, right: float) -> bool:
    return isinstance(right, float) and 0 < right <= 1 and rounds(got, 100 * right)


@dataclass(frozen=True)
class Value:
    """A number, or a list, table, dict or Counts of them.

    An int must be met exactly, and a float may be sensibly rounded, so write a share as a float.
    """

    right: Any
    slips: Sequence[Slip]
    otherwise: str
    """A nudge for a wrong answer that matches no slip."""

    def fits(self, answer: Any) -> bool:
        try:
            return agree(plain(answer), plain(self.right), lambda *_: True)
        except Wrong:
            return False

    def judge(self, answer: Any) -> None:
        right, got = plain(self.right), plain(answer)
        for match in (same, rounds):
            if agree(got, right, match):
                return
            for slip in self.slips:
                if agree(got, plain(slip.answer), match):
                    raise Wrong(slip.message, slip.mistake)
        if is_number(right) and isinstance(answer, tuple) and len(answer) == 2:
            raise Wrong(
                "Your answer is a pair, not a single number. A comma separates values in Python: "
                "write a half as 0.5, and a thousand as 1000."
            )
        got = shaped_like(right, got)
        self._explain_form(got, right)
        raise Wrong(f"{_not_right(got, right)} {self.otherwise}")

    def _explain_form(self, got: Any, right: Any) -> None:
        misses = [
            (g, r) for g, r in zip(flatten(got), flatten(right), strict=True) if not rounds(g, r)
        ]
        if any(math.isnan(g) for g, _ in misses):
            raise Wrong("You have nan where there is a real value. Did you divide 0 by 0?")
        if all(is_percentage(g, r) for g, r in misses):
            raise Wrong("That looks like a percentage. Give it as a share: a quarter is 0.25.")
        if all(isinstance(r, float) and 0 < g == round(r, 1) < 1 for g, r in misses):
            raise Wrong(
                "One decimal is too few to tell. Give three, or let Python do the division."
            )
        for slip in self.slips:
            if agree(got, plain(slip.answer), is_percentage):
                raise Wrong(f"{slip.message} Also, give a share, not a percentage.", slip.mistake)


def _not_right(got: Any, right: Any) -> str:
    if isinstance(right, dict):
        keys = [repr(key) for key in right if not agree(got[key], right[key], rounds)]
        return f"Look again at {', '.join(keys)}."
    return f"{show(got)} is not it."
