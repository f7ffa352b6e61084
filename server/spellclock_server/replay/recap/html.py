"""A recap as one page that loads nothing and runs nothing."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from ..printable import printable
from .notes import HIT_POINTS
from .summary import Section, Series, Summary

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_WIDTH, _HEIGHT = 300, 70
_MOST_TICKS = 12
_STYLED = frozenset({"turn", "damaged", "bled", "died", "healed", "cast", "trigger_fired", "moved", "effect_ended"})


def as_html(summary: Summary) -> str:
    return "\n".join(_page(summary)) + "\n"


def _page(summary: Summary) -> Iterator[str]:
    title = _text(summary.title)
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}</title>\n<style>\n{files(__package__).joinpath('recap.css').read_text('utf-8')}</style>"
    yield f'<main>\n<h1>{title}</h1>\n<p class="edition">{_text(summary.edition)}</p>'
    if summary.creatures:
        yield '<h2>Damage and healing</h2>\n<div class="totals"><table>'
        yield f"<tr>{''.join(f'<th>{heading}</th>' for heading in summary.headings)}</tr>"
        for name, figures in summary.totals():
            yield f"<tr>{''.join(f'<td>{_text(cell)}</td>' for cell in (name, *figures))}</tr>"
        yield '</table></div>\n<h2>Over time</h2>\n<div class="plots">'
        ticks = "".join(_ticks(summary))
        for name, gauge, series in summary.plots():
            yield _figure(name, gauge, series, summary.moments, ticks)
        yield "</div>"
    yield "<h2>The story</h2>"
    for section in summary.sections:
        yield from _chapter(section)
    yield "</main>\n</html>"


def _chapter(section: Section) -> Iterator[str]:
    yield f"<section>\n<h3>{_text(section.heading)}</h3>"
    for line in section.lines:
        style = f' class="{line.type}"' if line.type in _STYLED else ""
        yield f"<p{style}>{_text(line.text)}</p>"
    yield "</section>"


def _figure(name: str, gauge: str, series: Series, moments: int, ticks: str) -> str:
    bottom, top = series.scale
    columns = series.columns(moments, _WIDTH)
    width = _WIDTH / len(columns)
    heights = {at: _HEIGHT * (top - value) / (top - bottom) for at, value in enumerate(columns) if value is not None}
    steps = "".join(f"V{y:.1f}H{(at + 1) * width:.1f}" for at, y in heights.items())
    steps += f"V{_HEIGHT * (top - series.points[-1][1]) / (top - bottom):.1f}"  # A column shows only its lowest.
    left, zero = min(heights) * width, _HEIGHT * top / (top - bottom)
    span = f"from {series.points[0][1]} to {series.points[-1][1]} of {series.maximum}, lowest {series.lowest}"
    return (
        f'<figure class="{"life" if gauge == HIT_POINTS else "pool"}">'
        f"<figcaption><b>{_text(name)}</b>: {_text(gauge)} <small>{span}</small></figcaption>"
        f'<svg viewBox="0 -2 {_WIDTH} {_HEIGHT + 16}" role="img" aria-label="{_text(gauge)} {span}">{ticks}'
        f'<path class="fill" d="M{left:.1f} {zero:.1f}{steps}V{zero:.1f}Z"/>'
        f'<path class="line" d="M{left:.1f} {heights[min(heights)]:.1f}{steps}"/></svg></figure>'
    )


def _ticks(summary: Summary) -> Iterator[str]:
    """A line where each round begins, as far as there is room."""
    free = 0.0
    for section in summary.sections:
        x = section.start * _WIDTH / summary.moments
        if section.label and free <= x:
            free = x + _WIDTH / _MOST_TICKS
            yield f'<path class="tick" d="M{x:.1f} 0V{_HEIGHT + 3}"/>'
            yield f'<text x="{x:.1f}" y="{_HEIGHT + 12}">R{_text(section.label)}</text>'


def _text(value: object) -> str:
    return escape(printable(value))
