"""Inputs on which functions are tried."""

import functools
import itertools
import random
from collections.abc import Callable
from typing import Any

import torch

from quiddity.metrics import count

Case = tuple[Any, ...]


def seeded_cases(make: Callable[[random.Random], Case], number: int = 40) -> list[Case]:
    """Random inputs that are the same on every run, and leave the learner's seeds alone."""
    generator = random.Random(0)
    return [make(generator) for _ in range(number)]


@functools.cache
def binary_cases() -> list[Case]:
    """(predictions, labels): a telling example, every input of up to three rows, and long ones."""

    def long_case(generator: random.Random) -> Case:
        rows = generator.choice([5, 8, 13, 40, 150, 700])
        rates = [generator.choice([0.05, 0.3, 0.5, 0.9]) for _ in range(2)]
        return tuple([int(generator.random() < rate) for _ in range(rows)] for rate in rates)

    # TP 3, FP 1, FN 2, TN 4: every usual slip gives a different number.
    telling = ([1, 1, 1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0, 0, 0])
    short = [
        (bits[:rows], bits[rows:])
        for rows in (1, 2, 3)
        for bits in itertools.product((0, 1), repeat=2 * rows)
    ]
    return [tuple(map(torch.tensor, case)) for case in [telling, *short, *seeded_cases(long_case)]]


def binary_facts(predictions: torch.Tensor, labels: torch.Tensor) -> dict[str, Any]:
    """For a slip's message: {tp} {fp} {fn} {tn} {flagged} {positives} {negatives} {total}."""
    counts = count(labels=labels, predictions=predictions)
    names = ("tp", "fp", "fn", "tn", "flagged", "positives", "negatives", "total")
    return {name: getattr(counts, name) for name in names}
