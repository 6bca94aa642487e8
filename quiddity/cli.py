"""The commands. Each imports its own work when it runs, so that `--help` is instant."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from quiddity.problems import Problem

app = typer.Typer(
    help="A Jupyter course on judging a classifier.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

WorkFolder = Annotated[Path, typer.Argument(help="Your own copy of the notebooks.")]
Lessons = Annotated[
    list[int] | None,
    typer.Option("--lesson", metavar="N", help="Only this lesson; may be repeated."),
]


@contextlib.contextmanager
def _problems_as_messages() -> Iterator[None]:
    try:
        yield
    except (Problem, OSError) as problem:
        from quiddity.tables import printable

        typer.echo(printable(str(problem)), err=True)
        raise typer.Exit(2) from None


@app.command()
def build(
    check: Annotated[bool, typer.Option("--check", help="Only fail if anything is stale.")] = False,
    lessons: Lessons = None,
) -> None:
    """For authors: make the notebooks and exercises from their text sources."""
    from quiddity.course import build as builder

    with _problems_as_messages():
        if not check:
            for path in builder.build(lessons or ()):
                typer.echo(f"Wrote {path}")
        elif stale := builder.stale_files(lessons or ()):
            typer.echo("\n".join([*stale, "Run `quiddity build`."]))
            raise typer.Exit(1)
        else:
            typer.echo("Every notebook matches its source.")


@app.command()
def doctor() -> None:
    """Say whether this machine is ready, and what to do if not."""
