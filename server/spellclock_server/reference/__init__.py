"""The reference pages in docs/, made from the types so that they cannot drift.

`python -m spellclock_server.reference` writes them. Their prose is in the templates beside this file.
"""

from importlib.resources import files
from string import Template

from . import events_page, protocol_page, steps_page
from .offers import commands, steps
from .page import Index

_NOTE = "<!-- Made by `python -m spellclock_server.reference`. Edit the types or the template, not this page. -->\n"


def pages() -> dict[str, str]:
    """The text of each page, by its file's name."""
    index = Index()
    parts = {
        protocol_page.FILE: protocol_page.parts(index, commands()),
        steps_page.FILE: steps_page.parts(index, steps()),
        events_page.FILE: events_page.parts(),
    }
    return {
        name: _NOTE + Template(files(__name__).joinpath(name).read_text("utf-8")).substitute(filling)
        for name, filling in parts.items()
    }
