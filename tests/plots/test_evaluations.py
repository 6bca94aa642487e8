"""The figures of lessons 6 and 10 draw the numbers that they are given."""

import pytest

import quiddity as q

OLD, NEW = q.Counts(tp=8, fp=18, fn=2, tn=972), q.Counts(tp=9, fp=30, fn=1, tn=960)
EMPTY = q.Counts(tp=0, fp=0, fn=0, tn=5)


def test_cost_bars_stack_false_alarms_on_misses():
    ax = q.plots.cost_bars({"old": OLD, "new": NEW}, miss=500, false_alarm=10)
    bars = [(bar.get_x(), bar.get_width()) for bar in ax.patches]
    assert bars == [(0, 1000), (0, 500), (1000, 180), (500, 300)]
    assert "old, 1,180; new, 800" in ax.alt_text


def test_batch_scores_leave_undefined_batches_out_of_the_mean():
    ax = q.plots.batch_scores([OLD, EMPTY, NEW])
    pooled, mean = (line.get_ydata()[0] for line in ax.lines[:2])
    assert (pooled, mean) == pytest.approx(((OLD + NEW).f1, (OLD.f1 + NEW.f1) / 2))


def test_the_small_figures_count_their_rows():
    rows = {"labels": [0, 1, 1], "predictions": [0, 0, 1]}
    assert "TN 1, FP 0, FN 1, TP 1" in q.plots.pair_codes(**rows).alt_text
    assert "2 of 3 agree. Over the whole grid, 4 of 9" in q.plots.broadcast_pairs(**rows).alt_text


@pytest.mark.parametrize(
    ("draw", "reason"),
    [
        (lambda: q.plots.cost_bars({}, miss=1, false_alarm=1), "at least one outcome"),
        (lambda: q.plots.cost_bars({"old": OLD}, miss=-1, false_alarm=1), "miss"),
        (lambda: q.plots.batch_scores([EMPTY]), "No batch has a defined F1"),
        (lambda: q.plots.pair_codes(labels=[0] * 13, predictions=[0] * 13), "1 to 12 rows"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_a_reason(draw, reason):
    with pytest.raises(ValueError, match=reason):
        draw()
