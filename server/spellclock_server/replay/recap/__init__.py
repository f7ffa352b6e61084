"""A game as a page to read. It is made from one viewer's glimpses, so it holds nothing that they did not see."""

from collections.abc import Callable
from typing import NamedTuple

from spellclock_protocol.refusal import unknown

from .html import as_html
from .markdown import as_markdown
from .notes import Notes
from .summary import Summary, summarise

__all__ = ["Format", "Notes", "format_named"]


class Format(NamedTuple):
    media_type: str
    write: Callable[[Summary], str]

    def recap(self, notes: Notes) -> str:
        return self.write(summarise(notes))


_FORMATS = {"html": Format("text/html", as_html), "markdown": Format("text/markdown", as_markdown)}


def format_named(name: str) -> Format:
    if name not in _FORMATS:
        raise unknown("format", name, _FORMATS)
    return _FORMATS[name]
