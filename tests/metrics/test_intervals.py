import math

import numpy as np
import pytest
from scipy import stats

import quiddity as q

GENERATOR = np.random.default_rng(0)
LABELS = GENERATOR.random(400) < 0.3
FIRST = LABELS ^ (GENERATOR.random(400) < 0.15)
SECOND = FIRST ^ (GENERATOR.random(400) < 0.05)


def f1(labels, predictions, axis=-1):
    return 2 * (labels & predictions).sum(axis) / (labels.sum(axis) + predictions.sum(axis))


def resampled_by_scipy(columns, statistic):
    result = stats.bootstrap(columns, statistic, paired=True, method="percentile", rng=GENERATOR)
    return pytest.approx(tuple(result.confidence_interval), abs=0.004)


@pytest.mark.parametrize("level", [0.5, 0.95, 0.999])
@pytest.mark.parametrize("trials", [1, 10, 37, 5000])
def test_wilson_agrees_with_scipy(trials, level):
    for successes in {0, 1, trials * 4 // 5, trials}:
        theirs = stats.binomtest(successes, trials).proportion_ci(level, "wilson")
        assert q.wilson(successes, trials, level) == pytest.approx(tuple(theirs))


def test_wilson_with_no_trials_is_undefined():
    assert all(map(math.isnan, q.wilson(0, 0)))


@pytest.mark.parametrize("arguments", [(11, 10), (-1, 10), (0.8, 10), (8, 10, 95), (8, 10, 1)])
def test_wilson_refuses_nonsense(arguments):
    with pytest.raises(ValueError, match=r"must be|cannot be"):
        q.wilson(*arguments)


def test_the_bootstrap_agrees_with_redrawing_the_rows():
    ours = q.bootstrap(q.count(labels=LABELS, predictions=FIRST), resamples=10_000)
    assert ours.value == pytest.approx(f1(LABELS, FIRST))
    assert (ours.low, ours.high) == resampled_by_scipy((LABELS, FIRST), f1)


def test_a_comparison_is_paired():
    ours = q.compare(labels=LABELS, first=FIRST, second=SECOND, resamples=10_000)
    assert (ours.low, ours.high) == resampled_by_scipy(
        (LABELS, FIRST, SECOND), lambda y, a, b, axis: f1(y, a, axis) - f1(y, b, axis)
    )
    alike = q.compare(labels=LABELS, first=FIRST, second=FIRST)
    assert (alike.value, alike.low, alike.high) == (0, 0, 0)


def test_the_seed_alone_decides_the_draws():
    counts = q.count(labels=LABELS, predictions=FIRST)
    assert q.bootstrap(counts, seed=1) == q.bootstrap(counts, seed=1) != q.bootstrap(counts, seed=2)


def test_undefined_resamples_are_left_out_and_counted():
    estimate = q.bootstrap(q.Counts(tp=1, fp=0, fn=0, tn=99), "recall")
    assert (estimate.low, estimate.high) == (1, 1)
    assert estimate.undefined / 2000 == pytest.approx(0.99**100, abs=0.04)
