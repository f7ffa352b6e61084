"""Writes the reference pages into ./docs."""

import sys
from pathlib import Path

from . import pages
from .source import Unreadable

docs = Path("docs")
if not docs.is_dir():
    sys.exit("There is no docs folder here. Run this from the top of a Spellclock checkout.")
try:
    made = pages()
except Unreadable as error:
    sys.exit(str(error))
for name, text in made.items():
    (docs / name).write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {docs / name}")
