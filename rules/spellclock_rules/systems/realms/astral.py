"""The Astral plane: projecting into it, and sensing it from the Material."""

from spellclock_protocol.commands import Command
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Id, Number

from ...engine.access.rights import check_able, check_turn, gm_only, own, spend
from ...engine.chapter import Chapter
from ...engine.play import Play
from ...engine.step import Scope
from ...engine.steps.flow import Ask
from ...games.d20.checks import Check
from ...mechanics.projection import ProjectSpirit
from .strain import POOL

chapter = Chapter()

PROJECTING_DC = 20
SENSING_DC = 25

_PROJECTION = ProjectSpirit(
    name="Astral projection",
    suffix=" (astral)",
    hidden=True,
    subtypes=("spirit", "astral"),
    body_conditions=("projecting",),
    left_behind=("materials", "xp"),
    deadly=True,
)


class RealmsProject(Command, frozen=True, kw_only=True, tag="realms.project"):
    """Leave the body as a spirit, on a Concentration check. Dismiss the effect "Astral projection" to return."""

    creature: Id
    harder: Number = 0
    """Added to the DC of 20, for a distracting place or weak or strong magic. GM only."""


class RealmsSense(Command, frozen=True, kw_only=True, tag="realms.sense"):
    """Sense the Astral plane nearby, on a Perception check. On a success the GM is asked what is there."""

    creature: Id
    harder: Number = 0
    """Added to the DC of 25, for Masking. GM only."""


def _gifted(play: Play, command: RealmsProject | RealmsSense) -> Creature:
    creature = own(play, command.creature)
    if command.harder:
        gm_only(play, "change the DC")
    check_turn(play, command.creature)
    check_able(play, creature, "concentrate")
    play.rule(POOL in creature.pools, f"{creature.name} has no Strain threshold, and so no magical talent.")
    return creature


@chapter.command(RealmsProject, deed=True)
def project(play: Play, command: RealmsProject) -> None:
    creature = _gifted(play, command)
    play.rule("astral" not in creature.subtypes, f"{creature.name} is on the Astral plane already.")
    spend(play, command.creature, "full_round")
    check = Check(stat="concentration", dc=max(0, PROJECTING_DC + command.harder), success=(_PROJECTION,))
    play.then([check], Scope(subject=command.creature, caster=command.creature))


@chapter.command(RealmsSense, deed=True)
def sense(play: Play, command: RealmsSense) -> None:
    _gifted(play, command)
    question = Ask(text="What is happening on the Astral plane nearby?")
    check = Check(stat="perception", dc=max(0, SENSING_DC + command.harder), success=(question,))
    play.then([check], Scope(subject=command.creature, caster=command.creature, name="Astral sense"))
