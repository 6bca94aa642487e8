"""Judge a function that has many right results, by what must be true of each."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from quiddity.checking.blanks import has_blank_line, holds_blank, still_blank
from quiddity.checking.calling import call, explain_error
from quiddity.checking.cases import Case
from quiddity.checking.conduct import listing, misconduct, require_function
from quiddity.checking.reading import plain, show
from quiddity.checking.verdict import Crashed, NotCorrect, Wrong


def on_every_case(
    require: Callable[..., None], cases: Callable[[], Sequence[Case]]
) -> Callable[[Any], str]:
    """A `Property`'s `verify`. `require(result, *case)` raises `Wrong` if a result falls short.

    The first failing case is shown under `require`'s parameter names, so list short ones first.
    """
    names = list(inspect.signature(require).parameters)[1:]

    def verify(answer: Any) -> str:
        require_function(answer, names)
        tried = cases()
        for case in tried:
            got = call(answer, case)
            shown = dict(zip(names, plain(case), strict=True))
            try:
                if got.error is not None:
                    reason = explain_error(got.error, getattr(answer, "__globals__", None))
                    raise Crashed(f"Your function stopped with {reason}")
                if fault := misconduct(got, names):
                    raise Wrong(fault)
                shown["yours"] = got.value
                require(got.value, *case)
            except NotCorrect as no:
                if has_blank_line(answer) or holds_blank(got.value):
                    raise still_blank(getattr(answer, "__name__", "Your function")) from None
                lines = listing({name: show(value) for name, value in shown.items()})
                raise type(no)(f"{no.message}\n\n{lines}", no.mistake) from None
        return f"It passed all {len(tried)} test inputs."

    return verify
