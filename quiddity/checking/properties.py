"""Judge an answer by what must be true of it, so that many answers are right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from quiddity.checking.reading import is_number, plain
from quiddity.checking.verdict import Slip, Wrong


@dataclass(frozen=True)
class Property:
    verify: Callable[[Any], str | None]
    """Reads the answer with the `read_...` helpers and raises `Wrong(message, misconception)` if
    it falls short. It may return a remark in the learner's numbers. It must raise nothing else,
    whatever it is given."""
    slips: Sequence[Slip]
    """Wrong answers that `verify` recognises, for CI to hand in."""

    def fits(self, answer: Any) -> bool:
        try:
            got, example = plain(answer), plain(self.slips[0].answer)
        except Wrong:
            return False
        return (
            is_number(got) if is_number(example) else isinstance(got, list | dict | type(example))
        )

    def judge(self, answer: Any) -> str | None:
        return self.verify(answer)
