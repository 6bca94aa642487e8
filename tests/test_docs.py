"""The manual's links lead somewhere, and its example runs."""

import re

import pytest

from quiddity.content import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("workshop/**/*.md")]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), path


def test_the_librarys_example():
    (example,) = re.findall(
        r"(?s)```python\n(.+?)```", (ROOT / "docs/library.md").read_text("utf-8")
    )
    names = {}
    exec(example, names)
    assert names["threshold"] == 0.4


def test_the_plans_add_up_and_check_understanding_often():
    rows = re.findall(
        r"(?m)^\| (\d):(\d\d) \| (\d+) \|", (ROOT / "workshop/plans.md").read_text("utf-8")
    )
    ends = [0]
    for hours, minutes, length in (map(int, row) for row in rows):
        assert 60 * hours + minutes in (0, ends[-1], ends[-1] + 60) and length <= 20
        ends.append(60 * hours + minutes + length)
    assert 90 in ends
