"""The counts at every threshold at once, and the best threshold for a stated goal."""

import math
from typing import Any

import numpy as np
import torch

from quiddity.metrics.arguments import positive_number, share
from quiddity.metrics.binary import positive_rows
from quiddity.metrics.columns import Column, as_scores, as_threshold, read_columns
from quiddity.metrics.counts import Counts, miss_weight, ratio
from quiddity.tables import PrintsAsTables, sweep_tables


def sweep(*, labels: Any, scores: Any, positive: Any = None) -> "Sweep":
    """Try every threshold that gives a different outcome.

    >>> sweep(labels=[0, 1, 1], scores=[0.9, 0.8, 0.7]).recall.tolist()
    [1.0, 0.5, 0.0, 0.0]
    """
    labels, scores = read_columns(labels=labels, scores=scores)
    (is_positive,) = positive_rows(positive, labels=labels)
    scores = as_scores(scores)

    # A threshold leaves unflagged whatever is sorted at or before it, so only the last of a run
    # of equal scores is a new outcome. Sorting values is much faster than sorting row numbers.
    ordered = np.concatenate((np.array([-np.inf], scores.dtype), scores))
    ordered.sort()
    unflagged = np.flatnonzero(np.append(ordered[:-1] != ordered[1:], True))
    thresholds = ordered[unflagged]

    # Each positive turns from a hit into a miss when the threshold reaches its score.
    positive_scores = np.sort(np.compress(is_positive, scores))
    lost = np.bincount(thresholds.searchsorted(positive_scores), minlength=len(thresholds))
    tp = len(positive_scores) - lost.cumsum(out=lost)
    return Sweep(thresholds, tp=tp, flagged=len(scores) - unflagged)


class Sweep(PrintsAsTables):
    """What `sweep` returns. Entry i of each tensor is the outcome of `scores > thresholds[i]`.

    Each `threshold_for_...` method returns one of `thresholds`; of equally good ones, the highest.
    """

    def __init__(self, thresholds: Column, *, tp: Column, flagged: Column) -> None:
        self._thresholds, self._tp, self._flagged = thresholds, tp, flagged
        self._positives = int(tp[0])
        self._negatives = int(flagged[0]) - self._positives

    @property
    def thresholds(self) -> torch.Tensor:
        """Minus infinity, which flags everything, and then each distinct score, ascending."""
        return torch.from_numpy(self._thresholds.copy())

    @property
    def precision(self) -> torch.Tensor:
        """The last entry is nan, since nothing is above the highest score."""
        return torch.from_numpy(_ratios(self._tp, self._flagged))

    @property
    def recall(self) -> torch.Tensor:
        return torch.from_numpy(_ratios(self._tp, self._positives))

    @property
    def false_positive_rate(self) -> torch.Tensor:
        """The share of negatives that is flagged: the ROC curve's horizontal axis."""
        return torch.from_numpy(_ratios(self._fp, self._negatives))

    def at(self, threshold: float) -> Counts:
        """The counts at any threshold, the same as `count` would give."""
        cut = as_threshold(threshold, self._thresholds)
        index = self._thresholds.searchsorted(cut, side="right") - 1
        tp = int(self._tp[index])
        fp = int(self._flagged[index]) - tp
        return Counts(tp=tp, fp=fp, fn=self._positives - tp, tn=self._negatives - fp)

    @property
    def average_precision(self) -> float:
        """The precision at which each positive is first found, averaged. nan with no positives."""
        found = -np.diff(self._tp)
        return ratio(float(found @ (self._tp[:-1] / self._flagged[:-1])), self._positives)

    @property
    def roc_auc(self) -> float:
        """The chance that a positive outscores a negative; a tie is half. nan with one class."""
        negatives_here = -np.diff(self._fp)
        positives_above = (self._tp[:-1] + self._tp[1:]) / 2
        return ratio(float(negatives_here @ positives_above), self._positives * self._negatives)

    def threshold_for_fbeta(self, beta: float = 1) -> float:
        """The threshold with the best F-beta."""
        weight = miss_weight(beta)
        self._require_positives("F-beta")
        return self._best((1 + weight) * self._tp / (weight * self._positives + self._flagged))

    def threshold_for_costs(self, *, miss: float, false_alarm: float) -> float:
        """The threshold with the lowest total cost, given the cost of one error of each kind."""
        miss = positive_number(miss, "miss", or_zero=True)
        false_alarm = positive_number(false_alarm, "false_alarm", or_zero=True)
        dearer = max(miss, false_alarm)
        if dearer == 0:
            raise ValueError("miss and false_alarm are both 0, so every threshold costs nothing.")
        misses = self._positives - self._tp
        return self._best(-(miss / dearer * misses + false_alarm / dearer * self._fp))

    def threshold_for_recall(self, target: float) -> float:
        """The threshold with the best precision among those whose recall is at least `target`."""
        target = share(target, "The recall target")
        self._require_positives("Recall")
        precision, recall = self.precision.numpy(), self.recall.numpy()
        return self._best(np.where(recall >= target, precision, np.nan), then=recall)

    def threshold_for_precision(self, target: float) -> float:
        """The threshold with the best recall among those whose precision is at least `target`."""
        target = share(target, "The precision target")
        self._require_positives("Recall")
        precision, recall = self.precision.numpy(), self.recall.numpy()
        if not (precision >= target).any():
            raise ValueError(
                f"No threshold reaches a precision of {target:g}: the highest is "
                f"{np.nanmax(precision):.6g}. Lower the target, or improve the model."
            )
        return self._best(np.where(precision >= target, recall, np.nan))

    @property
    def _fp(self) -> Column:
        return self._flagged - self._tp

    def _best(self, merit: Column, then: Column | None = None) -> float:
        top = np.nanmax(merit)
        tied = np.flatnonzero(merit >= top - 4 * math.ulp(top))  # equal but for rounding
        if then is not None:
            tied = tied[then[tied] == then[tied].max()]
        return float(self._thresholds[tied[-1]])

    def _require_positives(self, metric: str) -> None:
        if self._positives == 0:
            raise ValueError(f"{metric} cannot choose a threshold: the labels hold no positives.")

    def __repr__(self) -> str:
        return f"<Sweep of {len(self._thresholds):,} thresholds>"

    _tables = sweep_tables


def _ratios(parts: Column, wholes: Column | int) -> Column:
    with np.errstate(invalid="ignore"):  # 0/0 is nan, as it should be
        return np.true_divide(parts, wholes)
