"""Judge a choice among named options, and an audit of lettered steps."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from quiddity.checking.questions import Option, Question
from quiddity.checking.reading import describe, plain, read_parts, show
from quiddity.checking.verdict import Misconception, Slip, Wrong


def _spelling(value: Any) -> str:
    return re.sub(r"[\s_-]+", " ", value if isinstance(value, str) else show(value)).strip().lower()


@dataclass(frozen=True)
class Choice:
    """One question, answered by an option's text; or several, answered by a dict.

    Each question's text is its key in that dict. A wrong option's `why` is the diagnosis, so it
    should prompt a second thought rather than name the right option.
    """

    questions: Sequence[Question]

    def fits(self, answer: Any) -> bool:
        return isinstance(answer, str | int if len(self.questions) == 1 else dict | list | tuple)

    def judge(self, answer: Any) -> str | None:
        keys = [question.text for question in self.questions]
        replies = read_parts(answer, *keys) if len(keys) > 1 else [plain(answer)]
        chosen = [_chosen(q, reply) for q, reply in zip(self.questions, replies, strict=True)]
        for key, option in zip(keys, chosen, strict=True):
            if not option.right:
                lead = f"Look again at {key!r}. " if len(keys) > 1 else ""
                raise Wrong(lead + option.why, option.mistake)
        return chosen[0].why if len(keys) == 1 else None

    @property
    def slips(self) -> list[Slip]:
        right = {q.text: next(o.text for o in q.options if o.right) for q in self.questions}
        return [
            Slip(o.mistake, {**right, q.text: o.text} if len(right) > 1 else o.text, o.why)
            for q in self.questions
            for o in q.options
            if o.mistake
        ]


def _chosen(question: Question, reply: Any) -> Option:
    for option in question.options:
        if _spelling(option.text) == _spelling(reply):
            return option
    options = ", ".join(repr(option.text) for option in question.options)
    raise Wrong(f"{show(reply)} is not one of the options. Choose from {options}.")


@dataclass(frozen=True)
class Step:
    """A step of an evaluation; faulty if it has a `fault`."""

    message: str
    """If it is sound, why. If it is faulty, a clue that does not say which step is meant."""
    fault: Misconception | None = None


@dataclass(frozen=True)
class Audit:
    """The learner names every faulty step, and no sound one, by its letter."""

    steps: Mapping[str, Step]

    def fits(self, answer: Any) -> bool:
        try:
            self._read(answer)
        except Wrong:
            return False
        return True

    def judge(self, answer: Any) -> None:
        accused = self._read(answer)
        if sound := sorted(accused - self._faulty):
            raise Wrong(f"Step {sound[0]} is sound. {self.steps[sound[0]].message}")
        if missed := sorted(self._faulty - accused):
            step = self.steps[missed[0]]
            lead = "Every step you name is faulty, but there is more." if accused else "Not so."
            raise Wrong(f"{lead} {step.message}", step.fault)

    @property
    def slips(self) -> list[Slip]:
        return [
            Slip(step.fault, self._faulty - {key}, step.message)
            for key, step in self.steps.items()
            if step.fault
        ]

    @property
    def _faulty(self) -> set[str]:
        return {key for key, step in self.steps.items() if step.fault}

    def _read(self, answer: Any) -> set[str]:
        keys = {_spelling(key): key for key in self.steps}
        named = plain(list(answer) if isinstance(answer, set | frozenset) else answer)
        if isinstance(named, str):
            named = re.findall(r"\w", re.sub(r"(?i)\b(and|steps?)\b", "", named))
        elif isinstance(named, int) or named == {}:
            named = [named] if named else []
        if not isinstance(named, list):
            raise Wrong(f"Your answer is {describe(named)}, but should be a set or list of steps.")
        for name in named:
            if _spelling(name) not in keys:
                raise Wrong(f"{show(name)} is not a step. The steps are {show(list(self.steps))}.")
        return {keys[_spelling(name)] for name in named}
