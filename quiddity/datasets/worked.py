"""The small invented cases that the lessons work through, and simulated scores."""

from typing import NamedTuple

import torch

from quiddity.metrics import Counts


class Screening(NamedTuple):
    labels: torch.Tensor
    model_a: torch.Tensor
    model_b: torch.Tensor


class Scored(NamedTuple):
    """True classes (int64; 1 is positive) and a model's score for each row."""

    labels: torch.Tensor
    scores: torch.Tensor


def screening() -> Screening:
    """1,000 invented patients, 10 of them sick, and two models' predictions.

    Model A calls everyone healthy. Model B finds 8 of the sick and raises 18 false alarms.
    """
    group_sizes = torch.tensor([8, 2, 18, 972])
    order = torch.randperm(1000, generator=torch.Generator().manual_seed(1))
    labels = torch.tensor([1, 1, 0, 0]).repeat_interleave(group_sizes)[order]
    model_b = torch.tensor([1, 0, 1, 0]).repeat_interleave(group_sizes)[order]
    return Screening(labels, torch.zeros_like(labels), model_b)


def ten_patients() -> Scored:
    """Ten invented patients, four of them sick, in order of score."""
    return Scored(
        torch.tensor([0, 0, 0, 1, 0, 0, 1, 0, 1, 1]),
        torch.tensor([0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95]),
    )


def simulated(separation: float = 2.5) -> Scored:
    """1,000 simulated rows, 100 of them positive. Scores lie in 0 to 1 and are not calibrated.

    A larger `separation` lifts the positives' scores, so that the classes overlap less.
    """
    generator = torch.Generator().manual_seed(0)
    labels = (torch.rand(1000, generator=generator) < 0.1).long()
    logits = torch.randn(1000, generator=generator) + separation * labels - 1
    return Scored(labels, torch.sigmoid(logits))


def rows_with(counts: Counts) -> tuple[torch.Tensor, torch.Tensor]:
    """Predictions and labels that have these counts."""
    repeats = torch.tensor([counts.tp, counts.fn, counts.fp, counts.tn])
    predictions, labels = torch.tensor([[1, 0, 1, 0], [1, 1, 0, 0]]).repeat_interleave(repeats, 1)
    return predictions, labels
