"""The scripts that GitHub Actions and Gradescope run, in the folders that each would give them."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from quiddity.content import ROOT, SOLUTIONS
from tests.handins import RIGHT_RECALL, WRONG_PRECISION, write_files

LESSON = "03_precision_and_recall"


def push(fork):
    """The workflow's last step: its exit status, and the job's summary or else its log."""
    summary = fork / "summary.md"
    finished = subprocess.run(
        [sys.executable, ROOT / "scripts" / "grade_fork.py"],
        cwd=fork,
        env=os.environ | {"GITHUB_STEP_SUMMARY": str(summary)},
        capture_output=True,
        encoding="utf-8",
    )
    return finished.returncode, summary.read_text("utf-8") + finished.stderr


def test_a_fork_part_way_through_sees_a_score_and_fails_only_on_what_was_assigned(tmp_path):
    solved = (SOLUTIONS / f"{LESSON}_solutions.ipynb").read_bytes()
    files = {f"exercises/{LESSON}_exercises.ipynb": solved, "exercises/04_mine.ipynb": ["1"]}
    write_files(tmp_path / "work", files)
    status, summary = push(tmp_path)
    assert status == 0 and "| 3. Precision and recall |" in summary and "nothing can" in summary

    write_files(tmp_path / "work", {"assigned.txt": "\ufeff3, 5\r\n"})
    status, summary = push(tmp_path)
    assert status == 1 and "lesson 3: done" in summary and "lesson 5: not every" in summary


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_gradescope_bundle_writes_its_results(tmp_path):
    bundle, course = tmp_path / "bundle.zip", tmp_path / "source" / "course"
    make = [sys.executable, ROOT / "gradescope" / "make_bundle.py", bundle, "--lesson", "3"]
    subprocess.run(make, check=True)
    with zipfile.ZipFile(bundle) as archive:
        assert all(
            archive.getinfo(n).external_attr >> 16 & 1 for n in ("setup.sh", "run_autograder")
        )
        archive.extractall(tmp_path / "source")
    assert (course / "run.py").exists()
    (course / ".venv").symlink_to(sys.prefix)  # in place of setup.sh, which needs the network
    write_files(tmp_path / "submission", {"mine.ipynb": [WRONG_PRECISION, RIGHT_RECALL]})

    environment = os.environ | {"AUTOGRADER": str(tmp_path)}
    subprocess.run(["bash", tmp_path / "source" / "run_autograder"], env=environment, check=True)
    results = json.loads((tmp_path / "results" / "results.json").read_bytes())
    tests = {test["name"]: test for test in results["tests"]}
    assert all(name.startswith("Lesson 3: ") for name in tests)
    assert sum(test["score"] for test in tests.values()) == 1
    assert "You divided by 160" in tests["Lesson 3: spam-precision"]["output"]
    assert {part["output_format"] for part in (results, *tests.values())} == {"text"}
