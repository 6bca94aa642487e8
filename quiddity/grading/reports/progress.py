"""One learner's progress and feedback: for a terminal, a text file or a CI job's summary."""

import io
import re

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from quiddity.catalog import Lesson
from quiddity.catalog.index import misconception_named
from quiddity.checking import Verdict
from quiddity.checking.cards import LOOKS, read_again
from quiddity.grading.results import Result
from quiddity.text import printable

_COLOURS = {"correct": "green", "wrong": "red", "error": "magenta", "todo": "dim"}


def explanation(verdict: Verdict) -> str:
    idea = misconception_named(verdict.mistake)
    return printable(f"{verdict.message}\n\n{read_again(idea)}" if idea else verdict.message)


def progress(result: Result, lessons: list[Lesson]) -> RenderableType:
    table = Table("Lesson", "Exercises", "Points", box=None, pad_edge=False)
    for lesson in lessons:
        statuses = [result.verdicts[exercise.id].status for exercise in lesson.exercises]
        marks = Text(" ").join(Text(LOOKS[status][0], _COLOURS[status]) for status in statuses)
        table.add_row(f"{lesson.number:>2}. {lesson.title}", marks, _lesson_points(result, lesson))
    key = Text("✓ correct   ✗ not yet   ! your code stopped   ○ to do", "dim")
    return Group(Text(_headline(result), "bold"), "", table, key, *_details(result, lessons))


def feedback_text(result: Result, lessons: list[Lesson]) -> str:
    return _as_text(progress(result, lessons))


def summary_markdown(result: Result, lessons: list[Lesson]) -> str:
    rows = [f"| {x.number}. {x.title} | {_lesson_points(result, x)} |" for x in lessons]
    details = _as_text(Group(*_details(result, lessons))).strip("\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", details))])
    heading = [f"## Quiddity: {_score(result)}", "", "| Lesson | Points |", "|---|---|"]
    return "\n".join([*heading, *rows, "", f"{fence}text", details, fence, ""])


def _as_text(renderable: RenderableType) -> str:
    text = io.StringIO()
    Console(file=text, width=90, color_system=None, force_jupyter=False).print(renderable)
    return re.sub(r"(?m) +$", "", text.getvalue())


def _score(result: Result) -> str:
    if result.ungraded:
        return "could not be graded"
    percent = 100 * result.points // result.max_points
    return f"{result.points} of {result.max_points} points ({percent}%)"


def _headline(result: Result) -> str:
    return f"{printable(result.learner.name)}: {_score(result)}"


def _lesson_points(result: Result, lesson: Lesson) -> str:
    return f"{result.statuses(lesson)['correct']} of {len(lesson.exercises)}"


def _details(result: Result, lessons: list[Lesson]) -> list[RenderableType]:
    parts: list[RenderableType] = []

    def section(heading: str, style: str, body: str) -> None:
        parts.extend(["", Text(printable(heading), style), Padding.indent(Text(body), 2)])

    for lesson in lessons:
        for exercise in lesson.exercises:
            verdict = result.verdicts[exercise.id]
            if verdict.status in ("wrong", "error"):
                heading = f"{LOOKS[verdict.status][0]} Lesson {lesson.number}, {exercise.id}"
                section(heading, f"bold {_COLOURS[verdict.status]}", explanation(verdict))
    for file in result.files:
        if file.note:
            heading = "Needs a look" if file.status == "needs-a-look" else "Note"
            section(f"{heading}: {file.path}", "bold yellow", printable(file.note))
    section("Next", "bold", _next_step(result, lessons))
    return parts


def _next_step(result: Result, lessons: list[Lesson]) -> str:
    if result.to_look_at:
        return "Put right what needs a look, or ask your teacher about it. Then grade again."
    for lesson in lessons:
        for exercise in lesson.exercises:
            status = result.verdicts[exercise.id].status
            where = f"“{exercise.title}” in exercises/{lesson.name}_exercises.ipynb"
            if status == "todo":
                return f"Try {where}. Only what you have saved is graded."
            if status != "correct":
                return f'Go back to {where}. For a nudge, run q.hint("{exercise.id}").'
    return "Nothing: every answer is correct."
