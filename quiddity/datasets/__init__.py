"""The lessons' data: worked examples, seeded simulations and three small real data sets."""

from quiddity.datasets.real import emails, features, page_blocks, spambase, thyroid
from quiddity.datasets.worked import screening, simulated, ten_patients

__all__ = [
    "emails",
    "features",
    "page_blocks",
    "screening",
    "simulated",
    "spambase",
    "ten_patients",
    "thyroid",
]
