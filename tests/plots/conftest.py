import matplotlib.pyplot as plt
import pytest
from matplotlib.figure import Figure


@pytest.fixture(autouse=True)
def _close_figures():
    plt.close("all")  # other tests may have left some
    yield
    plt.close("all")


@pytest.fixture
def ax():
    """One panel of a learner's own figure, made with matplotlib's own settings."""
    return Figure(figsize=(10, 4)).subplots(1, 2)[1]
