"""Seeded test sets, small enough that ties and missing classes are common."""

import math
from fractions import Fraction

import numpy as np
import pytest

seeds = pytest.mark.parametrize("seed", range(30))


def scored_rows(seed):
    generator = np.random.default_rng(seed)
    rows = generator.choice([1, 2, 5, 12, 60, 300])
    labels = (generator.random(rows) < generator.choice([0.05, 0.3, 0.6, 0.95])).astype(int)
    scores = generator.normal(labels, 1).round(generator.choice([0, 1, 6]))
    return labels, scores


def exact(part, whole):
    return float(Fraction(part, whole)) if whole else math.nan


def near(value):
    return pytest.approx(value, rel=1e-12, nan_ok=True)
