"""The homebrew packs of `--packs DIR`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from spellclock_protocol.events import GM
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.state import Records
from spellclock_protocol.values import Plain
from spellclock_rules import catalog
from spellclock_rules.engine.commands.packs import digest, read_file
from spellclock_rules.table import Chance, Table

from .errors import FatalError

_LARGEST_FILE = 2**20


class PackFile(NamedTuple):
    command: Plain
    """Its `pack.add`."""
    systems: frozenset[str]
    """Those whose rules take it."""


def read_packs(folder: Path | None) -> list[PackFile]:
    """Try each pack at an empty table of each system, in the order of their names, as a real table will get them."""
    if folder is None:
        return []
    try:
        paths = [path for path in folder.expanduser().iterdir() if path.suffix.lower() == ".toml"]
        texts = {path.name: _text(path) for path in sorted(paths) if not path.name.startswith(".")}
    except OSError as error:
        raise FatalError(f"Cannot read the packs in {error.filename}: {error.strerror}.") from None
    if not texts:
        raise FatalError(f"{folder} holds no pack. A pack's name ends in .toml.")
    tables = {system: Table.new("Packs", system) for system in catalog.system_names()}
    return [_tried(tables, file, text) for file, text in texts.items()]


def lacking(pack_files: Sequence[PackFile], state: Records) -> Iterator[Plain]:
    """The commands that give a table the packs which fit it, unless it has just that text already."""
    for command, systems in pack_files:
        held = state.packs.get(command["file"])
        fits = not systems.isdisjoint((state.table.system, *state.table.guests))
        if fits and (held is None or held.digest != digest(command["text"])):
            yield command


def _text(path: Path) -> str:
    if path.stat().st_size > _LARGEST_FILE:
        raise FatalError(f"{path} is too large for a pack. Split it.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise FatalError(f"{path} is not UTF-8 text. Save it with the encoding UTF-8.") from None


def _tried(tables: dict[str, Table], file: str, text: str) -> PackFile:
    """A pack must suit every system that it names. One that names none is faulty only if it suits none."""
    if not text.strip():
        raise FatalError(f"{file} is empty.")
    named, command = read_file(file, text).systems, {"op": "pack.add", "file": file, "text": text}
    fitting, objections = set(), []
    for system in named or sorted(tables, key=lambda system: system != "eom"):
        if system not in tables:
            raise FatalError(f"{file}: systems: {unknown('magic system', system, tables).message}")
        try:
            tables[system].decide(command, GM, Chance())
            fitting.add(system)
        except Refusal as refusal:
            objections.append(refusal.message if file in refusal.message else f"{file}: {refusal.message}")
    if objections and (named or not fitting):
        raise FatalError(objections[0])
    return PackFile(command, frozenset(fitting))
