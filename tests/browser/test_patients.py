"""The thousand patients: the marks, the counts and the scores all agree with `metrics/`."""

import re

import quiddity as q
from tests.browser.screen import assert_shows, slide, slider


def marks(panel, kind):
    """The heights of the strips, one mark wide, that this kind of mark fills."""
    strips = panel.locator(f"[data-marks={kind}]").get_attribute("d")
    return sum(map(int, re.findall(r"v(\d+)", strips)))


def assert_shows_clinic(view, explorer):
    for name, counts in explorer.counts.items():
        panel = view.get_by_role("group", name=name, exact=True)
        assert_shows(panel, counts, ["accuracy"])
        drawn = [marks(panel, kind) for kind in ("sick", "healthy", "flagged")]
        assert drawn == [counts.positives, counts.negatives, counts.flagged]
    baseline = max(explorer.prevalence, 1 - explorer.prevalence)
    majority = "sick" if explorer.prevalence > 0.5 else "healthy"
    assert view.locator("[data-baseline]").inner_text() == (
        f"Majority baseline {baseline:.3f}, from calling everyone {majority}."
    )


def test_the_slider_at_both_ends_and_the_middle(show):
    explorer = q.explorers.patients()
    view = show(explorer)
    assert_shows_clinic(view, explorer)
    visited = []
    for to in ("start", "middle", "end"):
        explorer.prevalence = float(slide(view, "Prevalence", to).split("%")[0]) / 100
        assert_shows_clinic(view, explorer)
        visited.append(explorer.prevalence)
    assert 0 == visited[0] < visited[1] < visited[2] == 1


def test_the_arrow_key_finds_where_b_overtakes_a(show):
    view = show(q.explorers.patients(prevalence=0.021))
    standings = []
    for _ in range(4):
        standings.append(view.locator("[data-standing]").all_text_contents())
        slider(view, "Prevalence").press("ArrowRight")
    level = ["level", "level"]
    assert standings == [["more accurate", ""], level, level, ["", "more accurate"]]


def test_a_prevalence_between_the_sliders_steps_is_shown_exactly(show):
    explorer = q.explorers.patients(prevalence=0.3334)
    view = show(explorer)
    assert slider(view, "Prevalence").get_attribute("aria-valuetext") == "33.3%: 333 sick of 1,000"
    assert_shows_clinic(view, explorer)
