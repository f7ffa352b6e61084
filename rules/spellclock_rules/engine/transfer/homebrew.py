"""The parts of a table's packs that go with its creatures."""

from collections.abc import Iterator

from msgspec import json
from msgspec.structs import replace

from spellclock_protocol.reading import read
from spellclock_protocol.records import Pack
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Plain

from ..commands.packs import PackFile, digest, install
from ..play import Play
from ..spell import spelling


def needed_by(play: Play, creatures: object) -> dict[str, Plain]:
    """The spells and conditions that these name, and those that they name in turn. The rest may be the GM's secret."""
    named = set(_texts(creatures))
    while True:
        packs = {file: _named_part(pack, named) for file, pack in sorted(play.state.packs.items())}
        more = set(_texts([[part["spells"], list(part["conditions"].values())] for part in packs.values()]))
        if more <= named:
            return {file: part for file, part in packs.items() if part["spells"] or part["conditions"]}
        named |= more


def _named_part(pack: Pack, named: set[str]) -> Plain:
    return {
        "name": pack.name,
        "spells": [spell for spell in pack.spells if spelling(spell["name"]) in named],
        "conditions": {name: rule for name, rule in pack.conditions.items() if spelling(name) in named},
    }


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield spelling(value)
    elif isinstance(value, dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _texts(part)


def receive_packs(play: Play, packs: dict[str, Plain], notes: list[str], skipped: list[str]) -> None:
    """Add what this table lacks. Its own spell or condition of the same name is never replaced."""
    parts = {file: _lacking(play, read(part, PackFile, file), notes) for file, part in packs.items()}
    # A spell may give a condition from another pack.
    steps = [(file, replace(part, spells=())) for file, part in parts.items() if part.conditions]
    steps += [
        (file, replace(part, spells=(one,), conditions={})) for file, part in parts.items() for one in part.spells
    ]
    added: dict[str, list[str]] = {}
    files = {file: _file_for(play, file) for file in parts}
    for file, part in steps:
        names = [*part.conditions, *(str(spell.get("name")) for spell in part.spells)]
        try:
            _extend(play, files[file], part)
        except Refusal as refusal:
            skipped.append(f"{', '.join(names)}, from a pack. {refusal.message}")
        else:
            added.setdefault(part.name or file, []).extend(names)
    notes += [f"From the pack {pack}, this table gains: {', '.join(names)}." for pack, names in added.items()]


def _lacking(play: Play, part: PackFile, notes: list[str]) -> PackFile:
    own = {name: rule for pack in play.state.packs.values() for name, rule in pack.conditions.items()}
    spells = {spelling(spell["name"]): spell for pack in play.state.packs.values() for spell in pack.spells}

    def is_new(name: str, given: Plain, here: Plain | None) -> bool:
        if here is not None and json.encode(here, order="sorted") != json.encode(given, order="sorted"):
            notes.append(f"This table has another {name}, which is used instead of the file's.")
        return here is None

    return replace(
        part,
        spells=tuple(s for s in part.spells if is_new(name := str(s.get("name")), s, spells.get(spelling(name)))),
        conditions={name: rule for name, rule in part.conditions.items() if is_new(name, rule, own.get(name))},
    )


_PARTIAL = digest("")
"""The digest of a pack that came in part. It is that of no file, so the whole pack replaces it when it is added."""


def _file_for(play: Play, file: str) -> str:
    """A pack that the GM added stays as its file has it."""
    here = play.state.packs.get(file)
    return file if here is None or here.digest == _PARTIAL else f"{file[:80]} (imported)"


def _extend(play: Play, file: str, part: PackFile) -> None:
    here = play.state.packs.get(file) or Pack(name=file, digest=_PARTIAL)
    whole = PackFile(name=part.name, spells=here.spells + part.spells, conditions=here.conditions | part.conditions)
    install(play, file, whole, _PARTIAL)
