"""Lesson 6's results, recomputed with scikit-learn and NumPy."""

import numpy as np
from scipy.special import expit, logit
from sklearn.metrics import confusion_matrix, f1_score, precision_recall_fscore_support

import quiddity as q

GIVEN = {"0.2", "0.5", "0.8", "0.85", "2.5", "4.0"}


def claims():
    yield from _simulated()
    yield from _batches()
    yield from _silent_bugs()
    yield from _solutions()


def _simulated():
    yield f"missed all {q.datasets.screening().labels.sum()} sick patients"
    labels, scores = (column.numpy() for column in q.datasets.simulated())
    yield f"This draw has {labels.sum()} positives"
    errors = {}
    for threshold in (0.2, 0.5, 0.8):
        _, fp, fn, tp = confusion_matrix(labels, scores > threshold).ravel()
        p, r, f1, _ = precision_recall_fscore_support(labels, scores > threshold, average="binary")
        errors[threshold] = fp, fn
        yield f"| {threshold} | {tp} | {fp} | {fn} | {p:.3f} | {r:.3f} | {f1:.3f} |"
    best, cut = max(
        (2 * labels[scores > t].sum() / (labels.sum() + (scores > t).sum()), t) for t in scores
    )
    yield f"best anywhere is {best:.3f}, near {cut:.1f}"
    yield f"0.8 misses {errors[0.8][1]} positives where 0.5 misses {errors[0.5][1]}"
    bills = {threshold: fp + 5 * fn for threshold, (fp, fn) in errors.items()}
    yield f"the bill is {bills[0.8]} at 0.8 and only {bills[0.5]} at 0.5"
    assert labels[scores > 0.5].mean() < 0.4
    train, held_out = (q.datasets.features("spambase", s).inputs for s in ("train", "validation"))
    yield f"by {train.shape[1]} numbers each"
    yield f"train on {len(train):,} emails, and judge on {len(held_out):,} others"


def _batches():
    labels, scores = q.datasets.thyroid("validation")
    pairs = zip(labels.split(16), (scores > 0.5).split(16), strict=True)
    each = np.array([f1_score(*pair, zero_division=np.nan) for pair in pairs])
    yield f"{len(labels)} real thyroid patients, {labels.sum()} of them sick"
    yield f"The model's F1 is {f1_score(labels, scores > 0.5):.3f}"
    yield f"Of the {len(each)} batches, {np.isnan(each).sum()} hold no sick patient"
    yield f"The rest average {np.nanmean(each):.3f}"
    yield f"drops to {np.nan_to_num(each).mean():.3f}"


def _silent_bugs():
    labels, scores = (column.numpy() for column in q.datasets.spambase("validation"))
    flagged = logit(scores) > 0
    _, fp, fn, tp = confusion_matrix(labels, flagged).ravel()
    _, fewer, more, _ = confusion_matrix(labels, logit(scores) > 0.5).ravel()
    yield f"misses rise from {fn} to {more} and false alarms fall from {fp} to {fewer}"
    yield f"cutting scores at {expit(0.5):.2f}"
    right, broadcast = (flagged == labels).mean(), (flagged[:, None] == labels).mean()
    yield f"right {right:.1%} of the time appears to manage {broadcast:.1%}"
    yield f"The {tp} hits have come out as {tp % 256}, which is {tp - tp % 256} too few"


def _solutions():
    first, last = round(0.85 * 20), round(0.2 * 5)
    yield f"{first}, none and {last}. That is {first + last} hits in 25 alarms, or {18 / 25}"
    yield f"two defined precisions, {np.mean([0.85, 0.2]):.3f}"
    yield f"it gives {np.average([0.85, 0.2], weights=[64, 32]):.3f}"

    a, b = np.array([[61, 19], [14, 306]]), np.array([[52, 12], [30, 50]])
    c, d = np.array([[297, 9], [23, 71]]), np.array([[104000, 24000], [26000, 6000]])
    yield from (str(matrix.tolist()) for matrix in (a, b, c, d))
    yield "In a they add up to {} and {}".format(*a.sum(axis=1))
    yield f"the top row has only {b[0].sum()}, which is {320 - b[0].sum()} short"
    yield "the columns that add up to {} and {}".format(*c.sum(axis=0))
    yield f"add up to {d.sum():,}, which is {d.sum() ** 0.5:g} squared"

    old, new = np.array([[9, 1], [0, 1]]), np.array([[1, 0], [1, 9]])
    was, now = (model[:, 0] / model.sum(axis=1) for model in (old, new))
    yield f"first batch by {now[0]:g} to {was[0]:g}, and the second by {now[1]:g} to {was[1]:g}"
    yield (
        f"{old[:, 0].sum()} hits in {old.sum()} alarms and the new one "
        f"{new[:, 0].sum()} in {new.sum()}"
    )
