"""Precision and recall, miswritten as learners write them, each get the right diagnosis."""

import math

import pytest

import quiddity as q


def cells(predictions, labels):
    counts = q.count(labels=labels, predictions=predictions)
    return counts.tp, counts.fp, counts.fn


def recall_with_the_starters_bug_reworded(predictions, labels):
    hits = int((predictions * labels).sum())
    misses = int((predictions > labels).sum())
    return hits / (hits + misses) if hits + misses else math.nan


def recall_that_guards_the_alarms(predictions, labels):
    tp, fp, fn = cells(predictions, labels)
    return tp / (tp + fn) if tp + fp else math.nan


def precision_that_guards_the_positives(predictions, labels):
    if labels.sum() == 0:
        return math.nan
    return (predictions & labels).sum() / predictions.sum()


def precision_with_a_floor(predictions, labels):
    tp, fp, _ = cells(predictions, labels)
    return tp / max(tp + fp, 1)


@pytest.mark.parametrize(
    ("id", "answer", "mistake"),
    [
        ("fix-recall", recall_with_the_starters_bug_reworded, "fp-fn-exchanged"),
        ("fix-recall", recall_that_guards_the_alarms, "zero-as-undefined"),
        ("write-precision", precision_that_guards_the_positives, "zero-as-undefined"),
        ("write-precision", precision_with_a_floor, "undefined-as-number"),
        ("write-precision", lambda p, y: (p * y).sum() / (p.sum() + 1e-7), "epsilon"),
        ("write-precision", lambda p, y: (p * y).sum() / y.sum(), "recall-for-precision"),
        ("write-precision", lambda p, y: (p == y).float().mean(), "accuracy-instead"),
    ],
)
def test_lesson_03_diagnoses_code_in_a_learners_own_style(id, answer, mistake):
    assert q.check(id, answer).mistake == mistake


@pytest.mark.parametrize(
    ("id", "answer", "other"),
    [("spam-precision", 96 / 160, "recall"), ("spam-recall", 96 / 120, "precision")],
)
def test_lesson_03_does_not_say_that_a_slip_answers_the_other_exercise(id, answer, other):
    verdict = q.check(id, answer)
    assert verdict.status == "wrong"
    assert other not in verdict.message.lower()
