"""Lesson 7: macro F1 as learners really write it, and every valid counter-example."""

import collections
import random
from fractions import Fraction
from statistics import harmonic_mean, mean

import numpy as np
import pytest
import torch

import quiddity as q
from quiddity.catalog import find_exercise
from quiddity.content import NOTEBOOKS
from quiddity.explorers.many_classes_explorer import GARDEN
from tests.course.reading import sources


def judged(id, answer):
    return find_exercise(id).assess(answer)[0]


def ratios(matrix):
    return matrix.diag() / matrix.sum(0), matrix.diag() / matrix.sum(1)


def harmonic(precision, recall):
    return 2 * precision * recall / (precision + recall)


def with_three_epsilons(matrix):
    precision, recall = (matrix.diag() / (matrix.sum(dim) + 1e-8) for dim in (0, 1))
    return (2 * precision * recall / (precision + recall + 1e-8)).mean()


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (lambda m: harmonic(*ratios(m)).nanmean(), "nan-for-zero"),
        (lambda m: harmonic(*ratios(m)).mean(), "nan-for-zero"),
        (lambda m: harmonic(*ratios(m)).nan_to_num().mean(), "undefined-as-number"),
        (lambda m: (2 * m.diag() / (m.sum(0) + m.sum(1))).mean(), "undefined-in-average"),
        (lambda m: harmonic(*(scores.nanmean() for scores in ratios(m))), "f1-of-macros"),
        (lambda m: m.trace() / m.sum(), "micro-for-macro"),
        (lambda m: (harmonic(*ratios(m)) * m.sum(1)).nansum() / m.sum(), "weighted-for-macro"),
        (lambda m: (2 * m.diag() / (m.sum(1) + m.sum(1))).nanmean(), "rows-for-columns"),
        (with_three_epsilons, "epsilon"),
    ],
)
def test_a_wrong_macro_f1_is_recognised_however_it_is_written(answer, mistake):
    assert judged("write-macro-f1", answer).mistake == mistake


def test_a_macro_f1_for_three_classes_only_fails():
    verdict = judged("write-macro-f1", lambda m: q.ConfusionMatrix(m[:3, :3]).macro.f1)
    assert verdict.status == "wrong"


def both_macro_f1s(table):
    precisions, recalls, f1s = [], [], []
    for k, row in enumerate(table):
        hits, really, predicted = row[k], sum(row), sum(other[k] for other in table)
        if predicted:
            precisions.append(Fraction(hits, predicted))
        if really:
            recalls.append(Fraction(hits, really))
        if predicted or really:
            f1s.append(harmonic_mean([precisions[-1], recalls[-1]]) if hits else Fraction(0))
    return mean(f1s), harmonic_mean([mean(precisions), mean(recalls)])


def test_a_counter_example_passes_exactly_when_it_is_one():
    generator, seen = random.Random(7), collections.Counter()

    def model(sizes):
        classes = range(len(sizes))
        leanings = [generator.random() ** 3 for _ in classes]
        said = [generator.choices(classes, leanings, k=size) for size in sizes]
        return [[row.count(k) for k in classes] for row in said]

    for _ in range(1500):
        sizes = [5, *generator.choices([0, 1, 4, 12], k=generator.randint(1, 3))]
        a, b = model(sizes), model(sizes)
        leads = [x - y for x, y in zip(both_macro_f1s(a), both_macro_f1s(b), strict=True)]
        agreement = leads[0] * leads[1]
        style = generator.choice([list, np.array, torch.tensor, q.ConfusionMatrix])
        verdict = judged("two-macro-f1s", (style(a), style(b)))
        assert verdict.status == ("correct" if agreement < 0 else "wrong"), (a, b)
        seen["valid" if agreement < 0 else "tied" if agreement == 0 else "ordinary"] += 1
    assert min(seen[kind] for kind in ("valid", "tied", "ordinary")) >= 50


def test_the_smallest_lead_counts():
    lopsided, size = [[10, 0], [6, 4]], 10**11
    score = both_macro_f1s(lopsided)[0]
    scaled = [[cell * size // 10 for cell in row] for row in lopsided]
    for right, status in [(int(score * size), "wrong"), (int(score * size) + 1, "correct")]:
        even = [[right, size - right], [size - right, right]]
        assert judged("two-macro-f1s", [scaled, even]).status == status


def test_the_explorer_shows_the_lessons_matrix():
    code = sources(NOTEBOOKS / "07_more_than_two_classes.ipynb", "code")
    assert any(f"table = torch.tensor({GARDEN.matrix.tolist()})" in cell for cell in code)
