"""Confusion matrices, as a learner would draw them for a report."""

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex

import quiddity as q
from quiddity.plots import style
from tests.plots.looking import AWKWARD_NAMES, LONG_NAMES, clipped, shown_as_typed, texts

MODEL_B = q.Counts(tp=8, fp=18, fn=2, tn=9720)
TABLE = [[1200, 15, 5], [10, 85, 8], [3, 7, 92]]
GARDEN = q.ConfusionMatrix(TABLE, classes=["cat", "fox", "badger"])


def written(ax):
    """The numbers on a panel, by (row, column)."""
    return {
        (round(text.get_position()[1]), round(text.get_position()[0])): text.get_text()
        for text in ax.texts
        if text.get_text()[0].isdigit() or text.get_text() == "undefined"
    }


def cells(table):
    return {place: f"{count:,}" for place, count in np.ndenumerate(np.array(table))}


def names(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


@pytest.mark.parametrize(
    ("counted", "classes"),
    [(MODEL_B, ["negative", "positive"]), (GARDEN, ["cat", "fox", "badger"])],
)
def test_it_draws_on_the_given_axes_with_the_truth_in_rows(ax, counted, classes):
    assert q.plots.confusion_matrix(counted, ax=ax) is ax
    assert plt.get_fignums() == []
    assert written(ax) == cells(counted.matrix.tolist())
    assert (ax.get_ylabel(), ax.get_xlabel()) == ("Truth", "Prediction")
    assert names(ax.xaxis) == names(ax.yaxis) == classes
    assert ax.yaxis_inverted()


def test_it_leaves_matplotlibs_settings_alone():
    with mpl.rc_context({"font.size": 17, "text.parse_math": True}):
        q.plots.confusion_matrix(MODEL_B)
        assert (mpl.rcParams["font.size"], mpl.rcParams["text.parse_math"]) == (17, True)


def test_the_colour_is_the_share_of_the_row(ax):
    q.plots.confusion_matrix(q.ConfusionMatrix([[90, 10, 0], [0, 0, 0], [1, 0, 3]]), ax=ax)
    assert ax.images[0].get_array().tolist() == [[0.9, 0.1, 0], [0, 0, 0], [0.25, 0, 0.75]]


@pytest.mark.parametrize(
    ("metric", "dark", "pale", "working"),
    [
        ("accuracy", "tn tp", "fp fn", "accuracy = 9,728 / 9,748 = 0.998"),
        ("precision", "tp", "fp", "precision = 8 / 26 = 0.308"),
        ("recall", "tp", "fn", "recall = 8 / 10 = 0.800"),
        ("specificity", "tn", "fp", "specificity = 9,720 / 9,738 = 0.998"),
        ("f1", "tp", "fp fn", "F1 = 16 / 36 = 0.444"),
    ],
)
def test_a_metric_shades_its_cells_and_shows_its_working(ax, metric, dark, pale, working):
    q.plots.confusion_matrix(MODEL_B, shade=metric, ax=ax)
    fills = dict(zip(("tn", "fp", "fn", "tp"), ax.patches, strict=True))
    for colour, expected in ((style.ACCENT, dark), (style.ACCENT_PALE, pale)):
        found = [c for c, patch in fills.items() if to_hex(patch.get_facecolor()) == to_hex(colour)]
        assert found == expected.split()
    assert working in texts(ax)


def test_no_rows_is_undefined_and_says_why():
    counts = q.count(labels=[], predictions=[])
    figure = q.plots.confusion_matrix(counts, shade="precision").figure
    assert "precision is undefined: nothing was flagged" in figure.alt_text
    assert clipped(figure) == []
    for draw in (q.plots.confusion_matrix, q.plots.class_report):
        ax = draw(q.confusion_matrix(labels=[], predictions=[]))
        assert texts(ax) == ["Nothing to draw: there are no rows."]


def test_one_class():
    ax = q.plots.confusion_matrix(q.confusion_matrix(labels=["a", "a"], predictions=["a", "a"]))
    assert written(ax) == {(0, 0): "2"}
    assert clipped(ax.figure) == []


def test_hundreds_of_classes_are_shaded_and_some_are_named():
    ax = q.plots.confusion_matrix(q.ConfusionMatrix(np.eye(300)))
    assert ax.images[0].get_array().shape == (300, 300)
    assert written(ax) == {}
    assert names(ax.yaxis) == [str(round(place)) for place in ax.get_yticks()]
    assert clipped(ax.figure) == []
    boxes = [label.get_window_extent() for label in ax.get_yticklabels()]
    assert max(box.count_overlaps(boxes) for box in boxes) == 1


@pytest.mark.parametrize("counted", [MODEL_B, GARDEN], ids=["two", "three"])
def test_long_names_fit_and_stay_distinct(counted):
    classes = LONG_NAMES[: len(counted.matrix)]
    ax = q.plots.confusion_matrix(counted, classes=classes, title=LONG_NAMES[0])
    assert clipped(ax.figure) == []
    assert len(set(names(ax.yaxis))) == len(classes)
    assert ax.get_position().width > 0.4


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_and_titles_stay_text(ax, name):
    q.plots.confusion_matrix(GARDEN, classes=[name, "b", "c"], title=f"On {name}", ax=ax)
    assert shown_as_typed(ax.figure, name)


def test_markup_stays_inside_the_alt_text():
    figure = q.plots.confusion_matrix(MODEL_B, classes=AWKWARD_NAMES[1:]).figure
    html = figure.picture()[0]["text/html"]
    assert html.count("<") == 1 and "&lt;b&gt;&quot;x&quot; &amp; y" in html


def test_side_by_side_they_share_one_colour_bar():
    other = q.ConfusionMatrix(np.transpose(TABLE))
    left, right = q.plots.confusion_matrices({"Old": GARDEN, "New": other})
    assert (written(left), written(right)) == (cells(TABLE), cells(np.transpose(TABLE)))
    assert len(left.figure.axes) == 3


def test_the_report_puts_each_score_beside_its_total(ax):
    q.plots.class_report(q.ConfusionMatrix([[6, 2, 0], [1, 3, 0], [1, 0, 0]]), ax=ax)
    rows = [[written(ax).get((row, column)) for column in range(6)] for row in range(5)]
    assert rows == [
        ["6", "2", "0", "8", "0.750", "0.750"],
        ["1", "3", "0", "4", "0.750", "0.667"],
        ["1", "0", "0", "1", "0.000", "0.000"],
        ["8", "5", "0", "13", None, None],
        ["0.750", "0.600", "undefined", None, None, None],
    ]


@pytest.mark.parametrize(
    ("counted", "options", "words"),
    [
        (TABLE, {}, "use q.ConfusionMatrix"),
        (GARDEN, {"classes": ["a", "b"]}, "2 names for 3 classes"),
        (GARDEN, {"shade": "recall"}, "needs Counts"),
        (MODEL_B, {"shade": "f2"}, "shade must be one of"),
    ],
)
def test_a_bad_call_is_refused_before_a_figure_is_made(counted, options, words):
    with pytest.raises(ValueError, match=words):
        q.plots.confusion_matrix(counted, **options)
    assert plt.get_fignums() == []
