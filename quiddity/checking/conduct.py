"""What any function of a learner's must do, whatever it computes, and how a run is shown."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

from quiddity.checking.calling import Outcome
from quiddity.checking.reading import describe, plain
from quiddity.checking.verdict import Crashed, Wrong


def require_function(answer: Any, parameters: Sequence[str]) -> None:
    if not callable(answer):
        raise Wrong(
            f"The check was given {describe(plain(answer))}, but needs the function itself: "
            "pass its name, with no brackets after it."
        )
    try:
        inspect.signature(answer).bind(*parameters)
    except TypeError:
        wanted = ", ".join(parameters)
        raise Crashed(f"Your function must take these arguments, in order: `{wanted}`.") from None
    except ValueError:  # a built-in with no signature; calling it will tell
        pass


def misconduct(got: Outcome, parameters: Sequence[str]) -> str | None:
    """What is wrong with a run that ended, before its result is even looked at."""
    if got.changed_argument is not None:
        return (
            f"Your function changed `{parameters[got.changed_argument]}`, which belongs "
            "to its caller. Make a new value instead of writing into the argument."
        )
    if got.value is not None:
        return None
    if got.printed:
        return "Your function prints its result but returns nothing. Use `return`."
    return "Your function returned nothing here. Every path through it needs a `return`."


def listing(lines: Mapping[str, str]) -> str:
    width = max(map(len, lines))
    return "\n".join(f"    {name:<{width}}  {text}" for name, text in lines.items())
