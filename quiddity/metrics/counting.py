"""From labels and predictions to the four counts."""

from typing import Any

import numpy as np

from quiddity.metrics.binary import Mask, positive_rows
from quiddity.metrics.columns import as_scores, as_threshold, read_columns
from quiddity.metrics.counts import Counts


def count(
    *,
    labels: Any,
    predictions: Any = None,
    scores: Any = None,
    threshold: float | None = None,
    positive: Any = None,
) -> Counts:
    """Count hits, false alarms, misses and correct all-clears.

    Give `predictions`, or `scores` with a `threshold`; a score equal to it is not flagged.
    Labels are 0/1 or booleans. For any other coding, name the positive class with `positive`.

    >>> count(labels=[1, 1, 0], scores=[0.9, 0.5, 0.7], threshold=0.5)
    Counts(tp=1, fp=1, fn=1, tn=0)
    """
    if (predictions is None) == (scores is None):
        raise ValueError("Give either predictions=, or scores= with threshold=.")
    if (scores is None) != (threshold is None):
        raise ValueError("scores= and threshold= go together. Use 0 to cut logits at even odds.")
    if scores is None:
        labels, predictions = read_columns(labels=labels, predictions=predictions)
        return tally(*positive_rows(positive, labels=labels, predictions=predictions))
    labels, scores = read_columns(labels=labels, scores=scores)
    (is_positive,) = positive_rows(positive, labels=labels)
    scores = as_scores(scores)
    return tally(is_positive, scores > as_threshold(threshold, scores))


def tally(is_positive: Mask, is_flagged: Mask) -> Counts:
    tp = int(np.count_nonzero(is_flagged & is_positive))
    fp = int(np.count_nonzero(is_flagged)) - tp
    fn = int(np.count_nonzero(is_positive)) - tp
    return Counts(tp=tp, fp=fp, fn=fn, tn=len(is_positive) - tp - fp - fn)
