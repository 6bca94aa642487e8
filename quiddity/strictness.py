"""What `check` and the nbval plugin agree on."""

STRICT_VARIABLE = "QUIDDITY_UNDER_NBVAL"
DEMONSTRATION = "warm-up"
"""The one exercise that a lesson may get wrong on purpose. It carries no points."""


class CheckFailed(Exception):
    """Raised only under nbval, whose report shows exceptions but leaves out cards."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
