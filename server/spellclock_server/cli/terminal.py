"""Output for people and for programs. Users' text is never read as markup, and never reaches a terminal as escapes."""

import json
import sys

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ..replay.printable import printable


def console(stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    # A file or a pipe has no width, so lines are not folded for it.
    width = None if stream.isatty() else 10_000
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=width)


def text(value: object, style: str = "") -> Text:
    return Text(printable(value), style)


class Lines:
    """Many lines of one style each. `Console.print` would take longer over a line than the rules over a command."""

    def __init__(self, out: Console) -> None:
        self._out = out
        self._width = out.width if out.is_terminal else None
        self._escapes: dict[str, list[str]] = {}

    def write(self, value: object, style: str = "", indent: int = 0) -> None:
        for line in self._folded(printable(value), indent):
            if self._out.legacy_windows:  # It has calls in place of escapes.
                self._out.print(" " * indent, Text(line, style), sep="", soft_wrap=True)
            else:
                self._out.file.write(f"{' ' * indent}{line.join(self._around(style))}\n")
                self._out.file.flush()

    def _folded(self, line: str, indent: int) -> list[str]:
        if self._width is None or indent + cell_len(line) <= self._width:
            return [line]
        return [part.plain.rstrip() for part in Text(line).wrap(self._out, max(2, self._width - indent))]

    def _around(self, style: str) -> list[str]:
        """What Rich puts before and after text of this style, on this terminal."""
        if style not in self._escapes:
            with self._out.capture() as sample:
                self._out.print(Text("|", style), end="")
            self._escapes[style] = sample.get().split("|")
        return self._escapes[style]


def say(*parts: str | Text, stderr: bool = False) -> None:
    """One line. It is never folded, so that a link or a path in it can be copied."""
    console(stderr).print(*(text(part) if isinstance(part, str) else part for part in parts), soft_wrap=True)


def say_link(label: str, link: str) -> None:
    say(Text(" "), label, text(link, "cyan"))


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def complain(message: str) -> None:
    say(text("Error:", "bold red"), message, stderr=True)
