"""The four sample characters, each added by one command."""

from functools import cache

from msgspec.structs import asdict

from spellclock_protocol.commands import Command
from spellclock_protocol.commands.creatures import CreatureAdd
from spellclock_protocol.definitions import Profile
from spellclock_protocol.records import PARTY
from spellclock_protocol.refusal import unknown
from spellclock_protocol.values import Name, NewId, Plain, SideName, Square
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.commands.creatures import add_creature
from spellclock_rules.engine.data import load
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import spelling

from ..feature import Feature
from ..terms import NAME

chapter = Chapter()


@cache
def sample_mages() -> dict[str, Profile]:
    return {spelling(one.name): one for one in load(__package__, "sample_mages.toml", dict[str, list[Profile]])["mage"]}


class SampleAdd(Command, frozen=True, kw_only=True, tag="sample.add"):
    """Add a sample character of level 13, with its items. The result has its `id`."""

    mage: Name
    """Sylwen or Dargath (Mages), Pimlet (a Mageknight) or Maren (a Taskmage)."""
    id: NewId | None = None
    name: Name | None = None
    at: Square | None = None
    side: SideName | None = None
    """Left out, the party."""
    hidden: bool = False


@chapter.command(SampleAdd)
def add_mage(play: Play, command: SampleAdd) -> Plain:
    sample = sample_mages().get(spelling(command.mage))
    if sample is None:
        raise unknown("sample mage", command.mage, [one.name for one in sample_mages().values()], "not_found")
    fields: Plain = asdict(sample) | {"name": command.name or sample.name, "side": command.side or PARTY}
    fields |= {"at": command.at, "hidden": command.hidden, "system": None if play.rules.system.name == NAME else NAME}
    added: Plain = add_creature(play, CreatureAdd(id=command.id, **fields))  # type: ignore[assignment]
    return added


class SampleMages(Feature):
    chapter = chapter


FEATURE = SampleMages()
