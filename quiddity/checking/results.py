"""Judge a function that has many right results, by what must be true of each."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from quiddity.checking.blanks import has_blank_line, holds_blank, still_blank
from quiddity.checking.calling import call, explain_error
from quiddity.checking.cases import Case
from quiddity.checking.reading import describe, plain, show
from quiddity.checking.verdict import Crashed, NotCorrect, Wrong


def on_every_case(
    require: Callable[..., None], cases: Callable[[], Sequence[Case]]
) -> Callable[[Any], str]:
    """A `Property`'s `verify`. `require(result, *case)` raises `Wrong` if a result falls short.

    The first failing case is shown under `require`'s parameter names, so list short ones first.
    """
    names = list(inspect.signature(require).parameters)[1:]

    def verify(answer: Any) -> str:
        if not callable(answer):
            raise Wrong(f"The check was given {describe(plain(answer))}, but needs a function.")
        tried = cases()
        for case in tried:
            got = call(answer, case)
            shown = dict(zip(names, plain(case), strict=True))
            try:
                if got.error is not None:
                    reason = explain_error(got.error, getattr(answer, "__globals__", None))
                    raise Crashed(f"Your function stopped with {reason}")
                if got.changed_argument is not None:
                    name = names[got.changed_argument]
                    raise Wrong(f"Your function changed `{name}`, which belongs to its caller.")
                if got.value is None:
                    raise Wrong("Your function returned nothing. It needs a `return`.")
                shown["yours"] = got.value
                require(got.value, *case)
            except NotCorrect as no:
                if has_blank_line(answer) or holds_blank(got.value):
                    raise still_blank(getattr(answer, "__name__", "Your function")) from None
                width = max(map(len, shown))
                listing = "\n".join(f"    {name:<{width}}  {show(shown[name])}" for name in shown)
                raise type(no)(f"{no.message}\n\n{listing}", no.mistake) from None
        return f"It passed all {len(tried)} test inputs."

    return verify
