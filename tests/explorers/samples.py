"""Awkward data that `explore` must take, as its keyword arguments."""

import numpy as np
import torch

import quiddity as q

MARKUP = "</script><img src=x onerror=f>"

_labels, _scores = q.datasets.simulated()
_logits = torch.logit(_scores)


def _rows(labels, scores, **more):
    return {"labels": labels, "scores": scores, **more}


SAMPLES = {
    "probabilities": _rows(_labels, _scores),
    "logits": _rows(_labels, _logits),
    "half precision": _rows(_labels, _scores.half()),
    "ten rows": _rows(*q.datasets.ten_patients()),
    # A float32 0.8 is above 0.8 as a float64, and must still not be flagged at that stop.
    "ties on the stops": _rows(_labels, (_scores * 5).round() / 5),
    "votes": _rows(_labels, (_scores * 7).long()),
    "one score": _rows([0, 1, 1], [3.0, 3.0, 3.0]),
    "all zero": _rows([0, 1], [0.0, 0.0]),
    "one row": _rows([1], [0.7]),
    "no positives": _rows(torch.zeros_like(_labels), _scores),
    "no negatives": _rows(torch.ones_like(_labels), _scores),
    "no rows": _rows([], []),
    "crowded near zero": _rows(_labels, torch.sigmoid(_logits - 12)),
    "crowded near one": _rows(_labels, torch.sigmoid(_logits + 12)),
    "an outlier": _rows([*_labels.tolist(), 1], [*_logits.tolist(), 1e12]),
    "neighbouring floats": _rows([0, 1], [1e6, float(np.nextafter(1e6, 2e6))]),
    "timestamps": _rows(_labels, (_scores.double() * 1e4).long() + 1_700_000_000_000),
    "vast": _rows([0, 1, 0, 1], [-1e300, 1e300, 0.0, 1e-300]),
    "vast in float32": _rows([0, 1, 1], torch.tensor([-3.4e38, 0.0, 3.4e38])),
    "markup for names": _rows(["$5 to $10", MARKUP, MARKUP], [0.2, 0.4, 0.9], positive=MARKUP),
}
