"""Look up lessons, exercises and quizzes."""

import difflib
import functools
import pkgutil
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from quiddity.catalog import misconceptions
from quiddity.catalog.lesson import Lesson
from quiddity.checking import Exercise, Misconception, Quiz

T = TypeVar("T")


class UnknownId(ValueError):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@functools.cache
def lessons() -> list[Lesson]:
    found = pkgutil.iter_modules([str(Path(__file__).parent)])
    names = sorted(module.name for module in found if module.name.startswith("lesson_"))
    return [import_module(f"quiddity.catalog.{name}").LESSON for name in names]


@functools.cache
def exercises() -> dict[str, Exercise]:
    return {exercise.id: exercise for lesson in lessons() for exercise in lesson.exercises}


def find_exercise(id: str) -> Exercise:
    return _find("exercise", id, exercises())


def find_quiz(id: str) -> Quiz:
    return _find("quiz", id, {quiz.id: quiz for lesson in lessons() for quiz in lesson.quizzes})


def misconception_named(name: str | None) -> Misconception | None:
    return _misconceptions().get(name or "")


@functools.cache
def _misconceptions() -> dict[str, Misconception]:
    return {m.name: m for m in vars(misconceptions).values() if isinstance(m, Misconception)}


def lesson_of(exercise: Exercise) -> Lesson:
    return next(lesson for lesson in lessons() if any(e is exercise for e in lesson.exercises))


def _find(kind: str, id: object, known: Mapping[str, T]) -> T:
    if not isinstance(id, str):
        raise UnknownId(f'The {kind} id comes first, in quotes, such as "{next(iter(known))}".')
    if id not in known:
        (nearest,) = difflib.get_close_matches(id[:80].lower(), known, n=1, cutoff=0)
        raise UnknownId(f'There is no {kind} "{id[:80]}". Did you mean "{nearest}"?')
    return known[id]
