"""nbval, in a real kernel: it fails all that is not correct, and the grader agrees with it."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from quiddity.catalog import exercises, lessons
from tests.course.reading import cells, exercises_path, solutions_path
from tests.handins import (
    CHECK_PRECISION,
    IMPORTS,
    WRONG_PRECISION,
    cell,
    write_files,
)

GRADED = [exercise for exercise in exercises().values() if exercise.id != "warm-up"]


def nbval_failures(path, *options):
    """Why each code cell failed, or None."""
    report = path.with_suffix(".xml")
    nbval = ["--nbval-lax", "--nbval-current-env", f"--junitxml={report}", *options]
    command = [sys.executable, "-m", "pytest", *nbval, path.name]
    subprocess.run(command, cwd=path.parent, capture_output=True)
    cases = ElementTree.parse(report).iter("testcase")
    return [None if case.find("failure") is None else case.find("failure").text for case in cases]


def test_no_excuse_turns_a_wrong_answer_green(tmp_path):
    excused = [
        CHECK_PRECISION,
        f"# NBVAL_SKIP\n{CHECK_PRECISION}",
        f"# NBVAL_RAISES_EXCEPTION\n{CHECK_PRECISION}",
        *(cell(CHECK_PRECISION, [tag]) for tag in ("nbval-skip", "raises-exception")),
        cell(CHECK_PRECISION, ["shows-a-mistake"]),
    ]
    write_files(tmp_path, {"a.ipynb": [IMPORTS, WRONG_PRECISION, *excused]})
    imports, answer, *checks = nbval_failures(tmp_path / "a.ipynb")
    assert (imports, answer, len(checks)) == (None, None, len(excused))
    assert all("You divided by 160" in failure for failure in checks)


def test_a_time_out_does_not_excuse_the_checks_after_it(tmp_path):
    slow = "import time\ntry:\n    time.sleep(99)\nexcept KeyboardInterrupt:\n    pass"
    write_files(tmp_path, {"a.ipynb": [IMPORTS, WRONG_PRECISION, slow, CHECK_PRECISION]})
    assert nbval_failures(tmp_path / "a.ipynb", "--nbval-cell-timeout=5")[-1]


def whole_course(path_of):
    notebooks = [cells(path_of(lesson)) for lesson in lessons() if lesson.number]
    return [each["source"] for part in notebooks for each in part if each["cell_type"] == "code"]


def known_mistakes():
    sources = ["import quiddity as q\nfrom quiddity.catalog import find_exercise"]
    for exercise in GRADED:
        slip = f"find_exercise({exercise.id!r}).judge.slips[0].answer"
        sources += [f"{exercise.answer} = {slip}", f'q.check("{exercise.id}", {exercise.answer})']
    return sources


@pytest.mark.parametrize(
    ("sources", "status"),
    [
        (lambda: whole_course(solutions_path), "correct"),
        (lambda: whole_course(exercises_path), "todo"),
        (known_mistakes, "wrong"),
    ],
    ids=["solutions", "starters", "known mistakes"],
)
def test_the_grader_and_nbval_give_the_same_verdicts(sources, status, grade, tmp_path):
    sources, path = sources(), tmp_path / "course.ipynb"
    write_files(tmp_path, {path.name: sources})
    failures = dict(zip(sources, nbval_failures(path), strict=True))
    graded = grade(path, "--timeout", 300)["exercises"]
    for exercise in GRADED:
        failure = failures.pop(f'q.check("{exercise.id}", {exercise.answer})')
        assert graded[exercise.id]["status"] == status
        assert (failure is None) == (status == "correct")
        assert failure is None or graded[exercise.id]["message"] in failure
    assert not any(failures.values()), "only a check may fail, so that Run All reaches the end"
