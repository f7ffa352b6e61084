"""The Astral plane: projecting into it, and sensing it from the Material."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Profile, Workings
from spellclock_protocol.records import Creature, Turn
from spellclock_protocol.values import Id, Number

from ...engine.access.rights import check_able, check_turn, gm_only, own, spend
from ...engine.casting import draw
from ...engine.chapter import Chapter
from ...engine.combat.fights import enlist
from ...engine.combat.order import just_after
from ...engine.creatures import roster
from ...engine.effects import end_effect, start_effect
from ...engine.play import Play
from ...engine.step import Routine, Scope, Signal
from ...engine.steps.flow import Ask
from ...engine.steps.spatial import Vanish
from ...games.d20.checks import Check
from ...games.d20.hit_points import Die
from .defences import tagged
from .strain import POOL, strain_of

chapter = Chapter()

PROJECTING_DC = 20
SENSING_DC = 25
PROJECTION = "realms:projection"

_LEFT_BEHIND = ("materials", "xp")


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
    check = Check(stat="concentration", dc=max(0, PROJECTING_DC + command.harder), success=(Depart(),))
    play.then([check], Scope(subject=command.creature, caster=command.creature))


@chapter.command(RealmsSense, deed=True)
def sense(play: Play, command: RealmsSense) -> None:
    _gifted(play, command)
    question = Ask(text="What is happening on the Astral plane nearby?")
    check = Check(stat="perception", dc=max(0, SENSING_DC + command.harder), success=(question,))
    play.then([check], Scope(subject=command.creature, caster=command.creature, name="Astral sense"))


@chapter.step
class Depart(Routine, frozen=True, kw_only=True, tag="realms_depart"):
    """The spirit is a second creature, which only its player and the GM can see."""

    per_creature: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        body_id, body, id = scope.subject or "", play.subject(scope), play.chance.new_id()
        profile = Profile(**{name: getattr(body, name) for name in roster.PROFILE})
        spirit = replace(
            profile,
            name=f"{body.name[:90]} (astral)",
            hidden=True,
            subtypes=(*body.subtypes, "spirit", "astral"),
            hp=body.hp - body.bonus_hp,
            max_hp=body.max_hp - body.bonus_hp,
            temp_hp=0,
            sheet={name: value for name, value in body.sheet.items() if name not in _LEFT_BEHIND},
        )
        roster.admit(play, id, spirit)
        play.change(id, master=body.seat_key, pools=body.pools)
        if body.turn and play.state.combat:
            turn = Turn(initiative=body.turn.initiative, place=just_after(play, body.turn.place))
            enlist(play, id, turn)
        play.tell("projected", "{creature} steps onto the Astral plane.", id)
        workings = Workings(on_end=(Return(body=body.key),), tags=(PROJECTION,), dismissible=True)
        projection = start_effect(play, Scope(caster=id), "Astral projection", workings, id, None, quiet=True)
        trance = Workings(conditions=("projecting",))
        start_effect(play, Scope(), "Trance", trance, body_id, None, kind="condition", parent=projection)


@chapter.step
class Return(Routine, frozen=True, kw_only=True, tag="realms_return"):
    """The spirit brings its Strain home; or, if it was slain, its death."""

    body: str
    """Its key."""

    def run(self, play: Play, scope: Scope) -> None:
        spirit, id = play.caster(scope), play.state.ids.get(self.body)
        if spirit is None or scope.caster is None:
            return
        if id is not None and spirit.health == "dead":
            play.then([Die()], Scope(subject=id))
        elif id is not None:
            draw(play, id, POOL, strain_of(play.creatures[id]) - strain_of(spirit))
        play.then([Vanish(creature=scope.caster)])


@chapter.on("dies")
def sever(play: Play, signal: Signal) -> None:
    for id in tagged(play, signal.creature, PROJECTION):
        end_effect(play, id, None)
