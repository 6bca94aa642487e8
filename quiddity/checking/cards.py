"""Feedback as a card in a notebook, and as plain text anywhere else."""

import re
import sys
from dataclasses import dataclass

from quiddity.checking.verdict import Misconception, Verdict
from quiddity.text import inert_html, printable

# The mark and the words carry the meaning; the colour only repeats it.
LOOKS = {
    "correct": ("✓", "Correct", "0,158,115"),
    "wrong": ("✗", "Not yet", "213,94,0"),
    "error": ("!", "Your code stopped", "204,121,167"),
    "todo": ("○", "To do", "128,138,148"),
    "hint": ("?", "Hint", "0,114,178"),
}
_MONOSPACE = "font-family:var(--jp-code-font-family,monospace);font-size:.92em;color:inherit"
_SHADE = "background:rgba(128,128,128,.14);border-radius:4px"


@dataclass(frozen=True)
class Card:
    look: str
    title: str
    message: str
    """Paragraphs; one that is indented is a listing."""
    misconception: Misconception | None = None
    footer: str = ""

    def show(self) -> None:
        present({"text/html": self.html(), "text/plain": self.text()})

    def text(self) -> str:
        parts = [f"{LOOKS[self.look][1]}: {self.title}", self.message]
        if idea := self.misconception:
            parts.append(read_again(idea))
        return printable("\n".join(filter(None, [*parts, self.footer])))

    def html(self) -> str:
        mark, heading, colour = LOOKS[self.look]
        body = "".join(map(_paragraph, self.message.split("\n\n")))
        if idea := self.misconception:
            body += (
                f'<div style="margin-top:.7em;padding-top:.6em;border-top:1px solid '
                f'rgba({colour},.35)"><b>{inert_html(idea.title)}.</b> '
                f"{_inline(idea.explanation)} <i>{inert_html(where_to_read(idea))}</i></div>"
            )
        if self.footer:
            body += f'<div style="margin-top:.6em;font-size:.92em">{_inline(self.footer)}</div>'
        return (
            f'<div role="status" class="quiddity-card" style="max-width:46em;margin:.3em 0;'
            f"padding:.7em 1em;line-height:1.5;overflow-wrap:anywhere;border-radius:6px;"
            f'border-left:5px solid rgb({colour});background:rgba({colour},.09)">'
            f'<div><b><span aria-hidden="true">{mark}</span> {heading}</b>'
            f" · {inert_html(self.title)}</div>{body}</div>"
        )


def present(forms: dict[str, str]) -> None:
    """The richest form in a notebook, and plain text anywhere else."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        from IPython.display import display

        display(forms, raw=True)
    else:
        print(forms["text/plain"])


def verdict_card(id: str, title: str, verdict: Verdict, idea: Misconception | None) -> Card:
    footer = "" if verdict.status == "correct" else f'For a nudge, run `q.hint("{id}")`.'
    return Card(verdict.status, title, verdict.message, idea, footer)


def read_again(idea: Misconception) -> str:
    return f"{idea.title}. {idea.explanation} {where_to_read(idea)}"


def where_to_read(idea: Misconception) -> str:
    return f"See “{idea.section}” in lesson {idea.lesson}."


def _paragraph(text: str) -> str:
    if text.startswith("    "):
        listing = inert_html(re.sub(r"(?m)^    ", "", text))
        style = f"margin:.5em 0 0;padding:.5em .8em;white-space:pre-wrap;{_SHADE};{_MONOSPACE}"
        return f'<pre style="{style}">{listing}</pre>'
    return f'<div style="margin-top:.4em">{_inline(text)}</div>'


def _inline(text: str) -> str:
    code = rf'<code style="padding:.1em .3em;{_SHADE};{_MONOSPACE}">\1</code>'
    return re.sub(r"`([^`]+)`", code, inert_html(text))
