"""`spellclock design`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

from spellclock_protocol.codec import JSON
from spellclock_protocol.events import GM
from spellclock_protocol.values import Plain

from ..errors import FatalError
from .terminal import print_json, say, text

if TYPE_CHECKING:
    from spellclock_rules.table import Table

_SET = "Set one field of the design, by the path that --choices prints. Repeat it for more."
_CASTER = "A creature of the system's demo or of --script; or the fields of creature.add, as JSON."


def design(
    spell: Annotated[str | None, typer.Argument(help="A spell's name, or a design as JSON.")] = None,
    settings: Annotated[list[str] | None, typer.Option("--set", metavar="PATH=VALUE", help=_SET)] = None,
    system: Annotated[str | None, typer.Option(metavar="NAME", help="The magic system. Left out, eom.")] = None,
    caster: Annotated[str | None, typer.Option(metavar="ID", help=_CASTER)] = None,
    script: Annotated[Path | None, typer.Option(metavar="FILE", help="Play this first, and use its table.")] = None,
    choices: Annotated[bool, typer.Option("--choices", help="List what may be added, with prices.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
) -> None:
    """Price a spell and say why a caster cannot cast it, or list the choices for one."""
    name = spell if spell and not _is_json(spell) else None
    parts = JSON.decode(spell) if spell and not name else {}
    for setting in settings or ():
        _set(parts, setting)
    options = parts.pop("options", {})
    if name and (parts or choices):
        raise FatalError("A named spell is finished. For --choices or --set, give a design, or no spell at all.")
    table = _table(system, script, with_demo=bool(caster) and not _is_json(caster or ""))
    who = {"caster": _caster_id(table, caster)} if caster else {}
    if choices or not (name or parts):
        answer, lines = _ask(table, "spell.choices", spell=parts, **who), _choice_lines
        if who:
            answer["known"] = _ask(table, "spell.list", **who)["known"]
    else:
        answer, lines = _ask(table, "spell.design", spell=name or parts, options=options, **who), _price_lines
    if as_json:
        print_json(answer)
        return
    for indent, line, style in lines(answer):
        say(Text(" " * indent) + text(line, style))


def _is_json(argument: str) -> bool:
    return argument.lstrip().startswith("{")


def _set(parts: Plain, setting: str) -> None:
    """A path with no value adds an empty part."""
    path, assigns, written = setting.partition("=")
    *way, last = (key.strip() for key in path.split("."))
    for key in way:
        parts = parts.setdefault(key, {})
        if not isinstance(parts, dict):
            raise FatalError(f"--set {path}: {key} already holds a value, so it has no fields.")
    if not assigns:
        parts.setdefault(last, {})
        return
    try:
        parts[last] = json.loads(written)
    except (ValueError, RecursionError):
        parts[last] = written.strip()


def _ask(table: "Table", /, op: str, **fields: Any) -> Plain:
    from spellclock_rules.table import Chance

    return table.decide({"op": op, **fields}, GM, Chance()).result or {}


def _table(system: str | None, script: Path | None, with_demo: bool) -> "Table":
    from spellclock_rules import catalog
    from spellclock_rules.table import Table

    from ..script import Script

    if script is None:
        table = Table.new("Design", system or "eom")
        for command in catalog.system(system or "eom").demo() if with_demo else ():
            _ask(table, **command)
        return table
    if system:
        raise FatalError("A script names its own system. Leave out --system.")
    played = Script(script, None)
    for _ in played.play():
        pass
    return Table(played.state.plain())


def _caster_id(table: "Table", caster: str) -> str:
    if not _is_json(caster):
        return caster
    fields = {"name": "The caster", "hp": 1} | JSON.decode(caster)
    fields.pop("op", None)
    return str(_ask(table, "creature.add", **fields)["id"])


def _price_lines(answer: Plain) -> Iterator[tuple[int, str, str]]:
    yield 0, answer["name"], "bold"
    if answer["notation"] != answer["name"]:
        yield 0, answer["notation"], ""
    for item in answer["items"]:
        yield 5 - len(str(item["cost"])), f"{item['cost']} {item['label']}", ""
    yield 5 - len(str(answer["cost"])), f"{answer['cost']} in all", "bold blue"
    if "dc" in answer:
        yield 0, f"Save DC {answer['dc']}", ""
    yield 0, answer["description"], ""
    for problem in answer["problems"]:
        yield 0, f"Cannot be cast: {problem}", "red"


def _choice_lines(answer: Plain) -> Iterator[tuple[int, str, str]]:
    for section in answer["sections"]:
        yield 0, section["title"], "bold"
        for field in section["fields"]:
            path = ".".join(field["path"]) + ".NAME" * (field["kind"] == "parts")
            yield 2, f"{path}: {_values(field)}", ""
            if "help" in field:
                yield 4, field["help"], "dim"
    if answer.get("known"):
        yield 0, "Spells it can cast", "bold"
        yield 2, ", ".join(answer["known"]), ""


def _values(field: Plain) -> str:
    cost = field.get("cost")
    if field["kind"] == "number":
        bounds = f"{field.get('least', 0)} to {field['most']}" if "most" in field else "a number"
        return bounds + (f" ({cost} each)" if cost else "")
    if field["kind"] == "switch":
        return "true" + (f" ({cost})" if cost else "")
    if field["kind"] == "text":
        return "text"
    offered = ", ".join(map(_choice, field.get("choices", ()))) or "none"
    return f"a list of {offered}" if field["kind"] == "many" else offered


def _choice(choice: Plain) -> str:
    value: str = choice["value"] if isinstance(choice["value"], str) else json.dumps(choice["value"])
    notes = [str(note) for note in (choice.get("cost"), choice.get("problem")) if note]
    return f"{value} ({'; '.join(notes)})" if notes else value
