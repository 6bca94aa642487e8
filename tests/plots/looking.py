"""Read a figure as it is drawn."""

import warnings

from matplotlib.text import Text

# Read as a formula, the first would be garbled and the second would stop the drawing.
AWKWARD_NAMES = ["$5 to $10", r"$\oops{$", '<b>"x" & y</b>']
LONG_NAMES = [f"Adenocarcinoma of the left lung, {'very ' * 12}late, type {kind}" for kind in "ABC"]


def texts(ax):
    return [text.get_text() for text in ax.texts]


def drawn_texts(figure):
    """Draw the figure, failing on any warning, and return each piece of text that it shows."""
    with warnings.catch_warnings(action="error"):
        figure.draw_without_rendering()
    spare_ticks = {
        label
        for ax in figure.axes
        for axis in (ax.xaxis, ax.yaxis)
        for tick in axis.majorTicks
        if not min(axis.get_view_interval()) <= tick.get_loc() <= max(axis.get_view_interval())
        for label in (tick.label1, tick.label2)
    }
    found = figure.findobj(Text)
    return [
        text for text in found if text.get_visible() and text.get_text() and text not in spare_ticks
    ]


def clipped(figure):
    """The pieces of text that reach past the figure's edge."""
    frame = figure.bbox.padded(1)
    return [
        text.get_text()
        for text in drawn_texts(figure)
        if not all(frame.contains(*corner) for corner in text.get_window_extent().corners())
    ]


def shown_as_typed(figure, name):
    holding = [text for text in drawn_texts(figure) if name in text.get_text().replace("\n", " ")]
    return bool(holding) and not any(text.get_parse_math() for text in holding)
