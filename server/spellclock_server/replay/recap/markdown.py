"""A recap as Markdown, with its plots in block characters."""

import re
from collections.abc import Iterator

from ..printable import printable
from .summary import Series, Summary

_BLOCKS = "▁▂▃▄▅▆▇█"
_PLOT_WIDTH = 40
# What is markup anywhere; what is markup at the start of a line; and what would make a bare address a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|^[-+=]|:(?=[/a-z])|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def as_markdown(summary: Summary) -> str:
    return "\n".join(_lines(summary)) + "\n"


def _lines(summary: Summary) -> Iterator[str]:
    yield from (f"# {_text(summary.title)}", "", _text(summary.edition))
    if summary.creatures:
        headings = summary.headings
        yield from ("", "## Damage and healing", "", _row(*headings), "|---" + "|--:" * (len(headings) - 1) + "|")
        yield from (_row(_text(name), *figures) for name, figures in summary.totals())
        yield from ("", "## Over time", "", _row("Creature", "Gauge", "First", "Plot", "Last"), "|---|---|--:|---|--:|")
        for name, gauge, series in summary.plots():
            first, last = series.points[0][1], f"{series.points[-1][1]}/{series.maximum}"
            yield _row(_text(name), _text(gauge), first, _plot(series, summary.moments), last)
    yield from ("", "## The story")
    for section in summary.sections:
        yield from ("", f"### {_text(section.heading)}", "")
        indent = ""
        for line in section.lines:
            if line.type == "turn":
                yield f"- **{_text(line.text.rstrip('.'))}**"
                indent = "  "
            else:
                yield f"{indent}- {_text(line.text)}"


def _plot(series: Series, moments: int) -> str:
    bottom, top = series.scale
    steps = len(_BLOCKS) - 1
    columns = series.columns(moments, _PLOT_WIDTH)
    return "".join("·" if v is None else _BLOCKS[round((v - bottom) * steps / (top - bottom))] for v in columns)


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _text(value: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(value)))
