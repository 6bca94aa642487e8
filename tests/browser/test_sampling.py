"""The sampling explorer shows what `metrics/` computes, wherever its controls are put."""

import pytest

import quiddity as q
from quiddity.explorers.sampling_explorer import TRUE_RECALL, TRUE_SPECIFICITY
from tests.browser.screen import slide

CONTROLS = {"Sick patients": "sick", "Healthy patients": "healthy", "Test sets": "drawn"}


def assert_shows_test_sets(view, explorer):
    sets = explorer.test_sets
    for group, truth, draws in [
        ("sick", TRUE_RECALL, [(c.tp, c.positives, c.recall) for c in sets]),
        ("healthy", TRUE_SPECIFICITY, [(c.tn, c.negatives, c.specificity) for c in sets]),
    ]:
        latest, spread, covered = (
            view.locator(f"[data-{name}={group}]").inner_text()
            for name in ("latest", "spread", "covered")
        )
        shares = [share for *_, share in draws]
        assert latest == "Newest: {:,} of {:,}, or {:.3f}.".format(*draws[-1])
        assert spread == f"Lowest {min(shares):.3f}, highest {max(shares):.3f}."
        intervals = [q.wilson(right, size) for right, size, _ in draws]
        missed = sum(not low <= truth <= high for low, high in intervals)
        assert covered.endswith(f": {missed} of {len(sets)}.") == explorer.intervals
    assert view.locator("circle, path.missed").count() == 2 * len(sets)
    assert view.locator("line.interval").count() == 2 * len(sets) * explorer.intervals


@pytest.mark.parametrize("label", CONTROLS)
def test_each_slider_at_both_ends_and_the_middle(show, label):
    explorer = q.explorers.sampling()
    explorer.intervals = True
    view = show(explorer)
    for to in ("start", "middle", "end"):
        setattr(explorer, CONTROLS[label], int(slide(view, label, to).replace(",", "")))
        assert_shows_test_sets(view, explorer)


def test_the_intervals_switch_on_and_off(show):
    explorer = q.explorers.sampling()
    view = show(explorer)
    for option, shown in (("Show", True), ("Hide", False)):
        view.get_by_role("radio", name=option).check()
        explorer.intervals = shown
        assert_shows_test_sets(view, explorer)


def test_the_button_draws_another_and_then_starts_again(show):
    explorer = q.explorers.sampling()
    explorer.drawn = 99
    view = show(explorer)
    for button, drawn in (("Draw another", 100), ("Start again", 1)):
        view.get_by_role("button", name=button).click()
        explorer.drawn = drawn
        assert_shows_test_sets(view, explorer)
