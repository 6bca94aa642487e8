"""Lesson 5's explorer: the precision-recall plane, with lines of equal F-beta."""

from dataclasses import asdict
from typing import Any

from matplotlib.axes import Axes
from traitlets import Float, Int

from quiddity.explorers.base import Explorer
from quiddity.metrics import Counts
from quiddity.plots.f_scores import LEVELS, equal_scores

SPAM, REAL_MAIL = 200, 800
RIVALS = {
    "Careful": Counts(tp=90, fp=10, fn=110, tn=790),
    "Eager": Counts(tp=180, fp=220, fn=20, tn=580),
}
BETAS = (0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 10)


def fbeta() -> "FbetaExplorer":
    """Two invented spam filters and one to drag, on a plane whose curves follow beta.

    The explorer's `beta`, `counts` and `score` follow its controls.
    """
    return FbetaExplorer()


class FbetaExplorer(Explorer):
    script = "fbeta.js"
    title = "F-beta explorer"

    beta = Float(1.0, min=BETAS[0], max=BETAS[-1]).tag(sync=True)
    hits = Int(100, min=0, max=SPAM).tag(sync=True)
    false_alarms = Int(80, min=0, max=REAL_MAIL).tag(sync=True)

    @property
    def counts(self) -> Counts:
        tp, fp = self.hits, self.false_alarms
        return Counts(tp=tp, fp=fp, fn=SPAM - tp, tn=REAL_MAIL - fp)

    @property
    def score(self) -> float:
        return self.counts.fbeta(self.beta)

    def data(self) -> dict[str, Any]:
        return {
            "positives": SPAM,
            "negatives": REAL_MAIL,
            "betas": BETAS,
            "levels": LEVELS,
            "rivals": {name: asdict(counts) for name, counts in RIVALS.items()},
        }

    def picture(self) -> Axes:
        return equal_scores({**RIVALS, "Yours": self.counts}, beta=self.beta)
