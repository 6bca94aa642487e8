"""Judge a function by running it beside a reference."""

import functools
import inspect
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from quiddity.checking.blanks import has_blank_line, holds_blank, still_blank
from quiddity.checking.calling import Outcome, call, explain_error
from quiddity.checking.cases import Case
from quiddity.checking.conduct import listing, misconduct, require_function
from quiddity.checking.pitfalls import advice_on_code, advice_on_error
from quiddity.checking.reading import flatten, plain, shaped_like, show
from quiddity.checking.values import agree, is_percentage, same
from quiddity.checking.verdict import Crashed, NotCorrect, Slip, Wrong

MOST_SHRINKING_CALLS = 400


def uses_tiny_constant(function: Any) -> bool:
    """A clue for an epsilon in the denominator, which results alone can barely show."""
    code = getattr(function, "__code__", None)
    if code is None:
        return False
    named = [function.__globals__.get(name) for name in code.co_names]
    values = [*code.co_consts, *(function.__defaults__ or ()), *named]
    return any(isinstance(value, float) and 0 < value <= 1e-3 for value in values)


@dataclass(frozen=True)
class Function:
    """The learner's function must return what `reference` does on every case.

    A slip's answer is a function with that misconception. The learner has it too if the two agree
    wherever both are defined. Of slips that behave alike, the first listed wins.
    """

    reference: Callable[..., Any]
    """Its parameter names are shown to the learner."""
    cases: Callable[[], Sequence[Case]]
    """Edge cases and seeded ones. A slip is shown on the first if it fails there, so make that
    one short and telling; otherwise on the smallest on which it fails."""
    slips: Sequence[Slip]
    facts: Callable[..., dict[str, Any]] | None = None
    """From a case's arguments to the numbers that the slips' messages mention."""
    shrink: bool = True
    """Drop rows from a failing input. Turn off if that could make an input the task rules out."""

    def fits(self, answer: Any) -> bool:
        return callable(answer)

    def judge(self, answer: Any) -> str:
        require_function(answer, self._parameters[: len(self._cases[0])])
        outcomes = [call(answer, case) for case in self._cases]
        failing = [i for i, got in enumerate(outcomes) if not _passes(got, self._expected[i])]
        if not failing:
            return f"It passed all {len(outcomes)} test inputs."
        if has_blank_line(answer) or any(holds_blank(got.value) for got in outcomes):
            raise still_blank(getattr(answer, "__name__", "Your function"))
        self._diagnose(answer, outcomes, failing)
        raise self._explained(answer, self._smallest_failure(answer, failing), outcomes)

    @functools.cached_property
    def _cases(self) -> Sequence[Case]:
        return self.cases()

    @functools.cached_property
    def _expected(self) -> list[Any]:
        return [plain(self.reference(*case)) for case in self._cases]

    @functools.cached_property
    def _slip_runs(self) -> list[tuple[Slip, list[Outcome]]]:
        slips = sorted(self.slips, key=lambda slip: slip.clue is None)
        return [(slip, [call(slip.answer, case) for case in self._cases]) for slip in slips]

    @functools.cached_property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def _diagnose(self, answer: Any, outcomes: list[Outcome], failing: list[int]) -> None:
        runs = [(slip, run) for slip, run in self._slip_runs if not slip.clue or slip.clue(answer)]
        # The second pass forgives a learner who has the misconception and also mishandles 0/0.
        for forgiving in (False, True):
            for slip, slipped in runs:
                compared = {
                    i
                    for i, outcome in enumerate(slipped)
                    if not forgiving or (_defined(outcome) and _defined(Outcome(self._expected[i])))
                }
                evidence = [
                    i
                    for i in failing
                    if i in compared and not _passes(slipped[i], self._expected[i])
                ]
                tolerance = 1e-2 if slip.clue else 1e-5
                if evidence and all(_alike(outcomes[i], slipped[i], tolerance) for i in compared):
                    returned = [i for i in evidence if outcomes[i].error is None]
                    if returned:
                        shown = 0 if 0 in returned else min(returned, key=self._size_of_case)
                        raise Wrong(self._slip_message(slip, shown, outcomes[shown]), slip.mistake)

    def _slip_message(self, slip: Slip, index: int, got: Outcome) -> str:
        case = self._cases[index]
        facts = self.facts(*case) if self.facts else {}
        message = slip.message.format(got=show(got.value), **facts)
        return f"{message}\n\n{self._listing(case, got)}"

    def _size_of_case(self, index: int) -> tuple[int, float]:
        numbers = [n for n in flatten(plain(self._cases[index])) if isinstance(n, int | float)]
        return len(numbers), sum(abs(n) for n in numbers if math.isfinite(n))

    def _smallest_failure(self, answer: Any, failing: list[int]) -> Case:
        case = self._cases[min(failing, key=self._size_of_case)]
        candidates = _shorter(case)
        for _ in range(MOST_SHRINKING_CALLS if self.shrink else 0):
            if (shorter := next(candidates, None)) is None:
                break
            right = call(self.reference, shorter)
            if right.error is None and not _passes(call(answer, shorter), right.value):
                case, candidates = shorter, _shorter(shorter)
        return case

    def _explained(self, answer: Any, case: Case, outcomes: list[Outcome]) -> NotCorrect:
        got, right = call(answer, case), plain(self.reference(*case))
        shown = self._listing(case, got)
        if got.error is not None:
            advice = advice_on_error(got.error)
            if isinstance(got.error, ZeroDivisionError) and not _defined(Outcome(right)):
                advice = 'This input gives 0/0, which is undefined: use `float("nan")` for it.'
            reason = explain_error(got.error, getattr(answer, "__globals__", None))
            return Crashed(
                f"Your function stopped with {reason}\n\nIts input:\n\n{shown}\n\n{advice}".rstrip()
            )
        fault = self._what_went_wrong(got, right, outcomes)
        return Wrong(f"{fault}\n\n{shown}\n\n{advice_on_code(answer)}".rstrip())

    def _what_went_wrong(self, got: Outcome, right: Any, outcomes: list[Outcome]) -> str:
        if fault := misconduct(got, self._parameters):
            return fault
        try:
            value = shaped_like(right, got.value, "Your function's result")
        except Wrong as wrong_form:
            return wrong_form.message
        pairs = [(o.value, r) for o, r in zip(outcomes, self._expected, strict=True) if _defined(o)]
        pairs = [(g, r) for g, r in pairs if _defined(Outcome(r))]
        if pairs and not all(agree(g, r) for g, r in pairs):
            if all(agree(g, r, lambda g, r: g == r == 0 or is_percentage(g, r)) for g, r in pairs):
                return "Your function returns a percentage. Return a share: a quarter is 0.25."
            if all(agree(g, r, lambda g, r: abs(g - r) <= 0.005001) for g, r in pairs):
                return "Your results are close, but not exact. Do not round or nudge them."
        if all(_alike(outcome, got, 0) for outcome in outcomes):
            return "Your function gives the same result for every input. Does it use its arguments?"
        if any(map(math.isnan, flatten(value))) and _defined(Outcome(right)):
            return "Your function gives nan where there is a real value. Look for a 0/0 on the way."
        return "Here is the smallest input found on which your function goes wrong."

    def _listing(self, case: Case, got: Outcome) -> str:
        lines = dict(zip(self._parameters, map(_argument, case), strict=False))
        lines["expected"] = show(plain(self.reference(*case)))
        if got.error is None:
            lines["yours"] = show(got.value)
        return listing(lines)


def _argument(value: Any) -> str:
    unusual = (torch.uint8, torch.bool)
    note = (
        f" as {value.dtype}" if isinstance(value, torch.Tensor) and value.dtype in unusual else ""
    )
    return show(plain(value)) + note


def _passes(got: Outcome, right: Any) -> bool:
    return got.error is None and got.changed_argument is None and agree(got.value, right)


def _defined(outcome: Outcome) -> bool:
    numbers = flatten(outcome.value)
    return all(isinstance(n, int | float) and math.isfinite(n) for n in numbers)


def _alike(first: Outcome, second: Outcome, tolerance: float) -> bool:
    if first.error is not None or second.error is not None:
        return first.error is not None and second.error is not None
    return agree(first.value, second.value, lambda a, b: same(a, b, tolerance))


def _shorter(case: Case) -> Iterator[Case]:
    """The case with a block of rows dropped from all its columns, largest blocks first."""
    tensors = [value for value in case if isinstance(value, torch.Tensor) and value.ndim > 0]
    rows = len(tensors[0]) if tensors else 0
    if any(len(tensor) != rows or tensor.numel() != rows for tensor in tensors):
        return
    block = rows // 2
    while block:
        for start in range(0, rows, block):
            kept = [row for row in range(rows) if not start <= row < start + block]
            yield tuple(v[kept] if any(v is t for t in tensors) else v for v in case)
        block //= 2
