"""Lesson 1's crowd of patients, still and live."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import quiddity as q

LABELS, MODEL_A, MODEL_B = q.datasets.screening()


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def places(ax):
    return {
        marks.get_label(): set(map(tuple, marks.get_offsets().tolist())) for marks in ax.collections
    }


@pytest.mark.parametrize("column", [list, np.array, pd.Series, lambda values: np.c_[values] == 1])
def test_each_patient_has_one_mark_and_the_rings_are_on_the_right_ones(column):
    (ax,) = q.plots.patients(
        labels=column(LABELS.tolist()), predictions={"B": column(MODEL_B.tolist())}
    )
    healthy, sick, flagged = places(ax).values()
    assert q.count(labels=LABELS, predictions=MODEL_B) == q.Counts(
        tp=len(sick & flagged),
        fp=len(healthy & flagged),
        fn=len(sick - flagged),
        tn=len(healthy - flagged),
    )


@pytest.mark.parametrize(
    ("labels", "predictions", "cause"),
    [
        (LABELS, MODEL_A, "Name each model"),
        ([], {"A": []}, "room for"),
        ([0] * 2001, {"A": [0] * 2001}, "not 2,001"),
        ([0, 1], {"A": [0.2, 0.9]}, "scores"),
    ],
)
def test_a_crowd_that_cannot_be_drawn_says_why_and_leaves_no_figure(labels, predictions, cause):
    with pytest.raises(ValueError, match=cause):
        q.plots.patients(labels=labels, predictions=predictions)
    assert plt.get_fignums() == []


def test_the_explorer_opens_on_the_lessons_clinic():
    assert q.explorers.patients().counts == {
        "Model A": q.count(labels=LABELS, predictions=MODEL_A),
        "Model B": q.count(labels=LABELS, predictions=MODEL_B),
    }


def test_a_percentage_is_refused_as_a_prevalence():
    with pytest.raises(ValueError, match="between 0 and 1"):
        q.explorers.patients(prevalence=50)
