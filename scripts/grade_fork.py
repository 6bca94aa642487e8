"""What the "Grade my work" workflow does: score all of work/, and fail only on assigned lessons."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from quiddity.content import EXERCISES

WORK = Path("work")
ASSIGNED = WORK / "assigned.txt"
NBVAL = ["--nbval-lax", "--nbval-current-env", "--nbval-cell-timeout", "60"]


def assigned_lessons() -> list[int]:
    if not ASSIGNED.exists():
        return []
    try:
        words = ASSIGNED.read_text("utf-8-sig").replace(",", " ").split()
    except UnicodeDecodeError:
        sys.exit(f"{ASSIGNED} is not UTF-8 text. Save it again from JupyterLab.")
    numbers = [path.name[:2] for path in EXERCISES.glob("*.ipynb")]
    for word in words:
        if word.zfill(2) not in numbers:
            sys.exit(f"{ASSIGNED} holds {word!r}. List only lessons with exercises, such as: 1 2 3")
    return [int(word) for word in words]


def passes(module: str, *arguments: object, quietly: bool = False) -> bool:
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.DEVNULL if quietly else None).returncode == 0


def add_to_summary(text: str) -> None:
    with Path(os.environ.get("GITHUB_STEP_SUMMARY", os.devnull)).open("a", encoding="utf-8") as job:
        print(text, file=job)


def shortfall(lesson: int) -> str | None:
    """nbval alone would pass a notebook whose checks were deleted, so the grader has its say."""
    notebooks = sorted(WORK.glob(f"exercises/{lesson:02}_*.ipynb"))
    runs_cleanly = bool(notebooks) and passes("pytest", *NBVAL, "-q", *notebooks)
    if not passes("quiddity", "grade", WORK, "--lesson", lesson, "--min-score", 100, quietly=True):
        return "not every answer is correct yet"
    if not notebooks:
        return f"its notebook should be in {WORK}/exercises, with a name that starts {lesson:02}_"
    if not runs_cleanly:
        return "the answers are correct, but a cell fails when run from the top; see the job's log"
    return None


def main() -> int:
    with tempfile.TemporaryDirectory() as reports:
        passes("quiddity", "grade", WORK, "--out", reports)
        add_to_summary(Path(reports, "summary.md").read_text("utf-8"))
    shortfalls = {lesson: shortfall(lesson) for lesson in assigned_lessons()}
    lines = [f"- Assigned lesson {n}: {why or 'done'}." for n, why in shortfalls.items()]
    outcome = "\n".join(lines) or f"No lessons are listed in {ASSIGNED}, so nothing can fail."
    print(outcome)
    add_to_summary(outcome)
    return int(any(shortfalls.values()))


if __name__ == "__main__":
    sys.exit(main())
