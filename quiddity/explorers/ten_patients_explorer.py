"""Lesson 4's first explorer: few enough patients to watch each one cross the threshold."""

from typing import Any

from matplotlib.axes import Axes

from quiddity.datasets import worked
from quiddity.explorers.threshold_explorer import ThresholdExplorer
from quiddity.metrics import sweep
from quiddity.plots.lineups import patients_by_score


def ten_patients(*, threshold: float = 0.8) -> "TenPatientsExplorer":
    """Drag a threshold through `datasets.ten_patients`, and watch each patient change cells.

    >>> e = ten_patients(threshold=0.2)
    >>> e.threshold, e.counts.fp
    (0.2, 4)
    """
    return TenPatientsExplorer(threshold)


class TenPatientsExplorer(ThresholdExplorer):
    script = "ten_patients.js"
    title = "Ten patients"

    def __init__(self, threshold: float) -> None:
        self._patients = worked.ten_patients()
        super().__init__([sweep(**self._patients._asdict())], ("healthy", "sick"), threshold)

    def data(self) -> dict[str, Any]:
        """In order of score, so that the number flagged is enough to say who is flagged."""
        labels, scores = self._patients
        patients = [
            {"sick": bool(labels[row]), "score": f"{scores[row]:.2f}"} for row in scores.argsort()
        ]
        return {**super().data(), "patients": patients}

    def picture(self) -> Axes:
        return patients_by_score(**self._patients._asdict(), threshold=self.threshold)[0]
