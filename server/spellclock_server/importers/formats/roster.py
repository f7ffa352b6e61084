"""A roster: one creature on each row, under a header that may have a title above it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from spellclock_protocol.definitions import Profile
from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Refusal, hint
from spellclock_protocol.values import Plain

from ..loose import ABILITIES, SAVES, SIZES, VOCABULARY, alignment, listed, plain_signs, tidy, whole, word
from ..parsed import CreatureBuilder, Parsed

Row = Sequence[str]

_NUMBERS = ("hp", "max_hp", "ac", "touch_ac", "flat_footed_ac", "init", "speed", "base_attack", "hit_dice", "sr")
_GROUPS = {
    "abilities": (*ABILITIES, "st", "dx", "iq", "ht"),
    "saves": (*SAVES, "dodge", "parry", "block"),
    "sheet": ("fp", "magery"),
}
_GROUP_OF = {column: group for group, columns in _GROUPS.items() for column in columns}
_TEXTS = ("name", "alias", "side", "size", "type", "alignment", "hidden", "class", "level", "spells", "feats")
_COLUMNS = {
    spelt: column
    for column in (*_NUMBERS, *_GROUP_OF, *_TEXTS)
    for spelt in (column.replace("_", ""), *VOCABULARY["columns"].get(column, ()))
}
_NOTHING = ("", "-", "--", "?", "n/a", "na", "#n/a", "null", "none", "nan")
# A spreadsheet saves a tick box in the language of its menus.
_YES = "yes y true 1 x wahr vrai verdadero verdadeiro vero waar sant prawda истина ja oui sí si"
_NO = "no n false 0 falsch faux falso onwaar falskt fałsz ложь nein non nee"
_YES_NO = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_IDLE_NOTE = re.compile(r"\((total|score|base|normal|ft\.?|feet|y/n|yes/no|(cur|current)/max)\)", re.I)
"""Any other note changes what a column holds, as in `Str (mod)` or `Speed (m)`."""
_TITLE_ROWS = 50


def read_csv(text: str) -> Parsed | None:
    """The separator is the one that makes a header of some row."""
    for separator in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=False)
        parsed = Parsed(format="csv")
        try:
            if read_rows(parsed, rows, "Row"):
                return parsed
        except csv.Error as error:
            if parsed.creatures:
                raise Refusal("invalid", f"Line {rows.line_num}: {error}. Is a quotation mark unclosed?") from None
    return None


def read_rows(parsed: Parsed, rows: Iterable[Row], where: str) -> bool:
    """Add the creatures of one sheet. False if it has no header."""
    header: Row = ()
    columns: list[str | None] = []
    for number, row in enumerate(rows, 1):
        named = [_column(cell) if cell else None for cell in row]
        if "name" in named and {"hp", "max_hp", "ac"}.intersection(named):
            if list(row) != list(header):  # The monsters may stand below the party, under a header of their own.
                header, columns = row, named
                _check_header(parsed, header, columns, f"{where} {number}")
        elif not header:
            if number >= _TITLE_ROWS:
                break
        elif any(cell.strip(" -:") for cell in row):
            if any(cell.strip() for cell in row[len(header) :]):
                raise Refusal("invalid", f"{where} {number} has more cells than the header. Is a separator unquoted?")
            if len(row) < len(header) and "\n" in row[-1].strip():
                raise Refusal("invalid", f"{where} {number} runs over several lines. Is a quotation mark unclosed?")
            cells = {column: cell for column, cell in zip(columns, row, strict=False) if column}
            _read_row(parsed, cells, f"{where} {number}")
    return bool(header)


def _column(heading: str) -> str | None:
    return _COLUMNS.get(word(_IDLE_NOTE.sub("", heading)).replace("_", ""))


def _check_header(parsed: Parsed, header: Row, columns: list[str | None], where: str) -> None:
    for heading, column in zip(header, columns, strict=True):
        if column is None and heading.strip():
            parsed.skipped.append(f"the column {tidy(heading)!r}.{hint(heading, _COLUMNS.values())}".removesuffix("."))
        elif column and columns.count(column) > 1:
            raise Refusal("invalid", f"{where}: two columns give {column}. Remove or rename one.")


def _read_row(parsed: Parsed, given: dict[str, str], where: str) -> None:
    name = tidy(given.pop("name", ""))
    cells = {column: cell.strip() for column, cell in given.items() if plain_signs(cell).lower() not in _NOTHING}
    if not name or not cells or word(name) in ("total", "totals", "sum", "average"):
        parsed.skipped.append(
            f"{where.lower()}, which is no creature" + (f": {name}" if name else ", as it has no name")
        )
        return
    if "/" in cells.get("hp", "") and "max_hp" not in cells:
        cells["hp"], _, cells["max_hp"] = cells["hp"].partition("/")
    fields: Plain = {}
    level = cells.pop("level", None)
    for column, cell in cells.items():
        if (value := _value(column, cell, level)) is None:
            raise Refusal("invalid", f"{where}, {column}: {tidy(cell)!r} is not {_expected(column)}.")
        if column in _GROUP_OF:
            fields.setdefault(_GROUP_OF[column], {})[column] = value
        else:
            fields["classes" if column == "class" else column] = value
    read({"name": name, "hp": 1} | fields, Profile, where)
    builder = CreatureBuilder(parsed, name, game=None)
    builder.set_hit_points(fields.pop("max_hp", None), fields.pop("hp", None))
    builder.set(**fields)
    if "class" in cells and not fields["classes"]:
        builder.skip(f"the class {tidy(cells['class'])}, which needs one level for each class")
    builder.skip("a level without a class", [level] if level and "class" not in cells else [])
    builder.done()


def _value(column: str, cell: str, level: str | None) -> object:
    text = plain_signs(cell).lower().removeprefix("'")  # Typed so that a spreadsheet keeps the plus of +2.
    if _GROUP_OF.get(column) == "abilities" and text.startswith(("+", "-")):
        return None
    match column:
        case "speed":
            return whole(re.sub(r" ?(ft\.?|feet|')$", "", text))
        case "alias":
            return tidy(cell)
        case "side":
            return "party" if text in ("party", "pc", "player", "players") else tidy(cell)
        case "size":
            return next((size for size in SIZES if text in (size, size[0])), None)
        case "type":
            return word(text)
        case "alignment":
            return alignment(text)
        case "hidden":
            return _YES_NO.get(text)
        case "spells" | "feats":
            return [tidy(item) for item in listed(cell.replace("\n", ";"))]
        case "class":
            return _classes(text, level)
    return whole(text)


def _classes(text: str, level: str | None) -> dict[str, int]:
    """Empty unless each class has a level of its own."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|-?\b(level|lvl)\b\.?", " ", text)
    names = [name for part in re.split(r"[\d/,;()]", text) if (name := part.strip(" -+.:"))]
    levels = [whole(one) or 0 for one in re.findall(r"\d+", text) or re.split(r"[/+;]", level or "")]
    return dict(zip(names, levels, strict=True)) if len(names) == len(levels) and all(levels) else {}


def _expected(column: str) -> str:
    if _GROUP_OF.get(column) == "abilities":
        return "a score, such as 14. A modifier cannot stand in for one"
    kinds = {"size": f"one of {', '.join(SIZES)}", "alignment": "an alignment, such as LG", "hidden": "yes or no"}
    return kinds.get(column, "a whole number. Write it in plain digits, or leave the cell empty")
