"""Keep other people's text as text, in a terminal or a page."""

from html import escape


def printable(text: str) -> str:
    """Control characters spelled out, so that text cannot command a terminal or break XML."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def inert_html(text: str) -> str:
    """Escaped, with dollar signs and brackets fenced off so that MathJax finds no formula."""
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
