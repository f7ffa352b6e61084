"""A spirit that leaves its body, as a second creature."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.definitions import Profile, Trigger, Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Area, Condition, Name, Words

from ..engine.chapter import Chapter
from ..engine.creatures import roster
from ..engine.effect_state import EffectState
from ..engine.effects import end_effect, start_effect
from ..engine.play import Play
from ..engine.step import Aim, ClockworkRoutine, Scope, Signal, Step
from ..engine.steps.flow import Foil
from .forms import TRUE_FORM, true_form
from .summoning import Vanish, act_after

NEEDS = ("die",)

chapter = Chapter()
chapter.keeps_ids("creatures", "journey.spirit", "journey.body", "rejoin.spirit", "rejoin.body")

_Conditions = Annotated[tuple[Condition, ...], Meta(max_length=20)]


class Journey(EffectState, frozen=True, kw_only=True):
    """Of the effect whose end brings a spirit back to its body."""

    key: ClassVar[str] = "journey"

    spirit: str
    body: str


def journeys_of(play: Play, spirit: str) -> list[str]:
    return [id for id, journey in Journey.everywhere(play).items() if journey.spirit == spirit]


@chapter.step
class ProjectSpirit(Step, frozen=True, kw_only=True, tag="project_spirit"):
    """The subject's spirit becomes a second creature with its numbers. What the spirit spends, the body has spent."""

    name: Name | None = None
    """Of the effect whose end brings the spirit back. Left out, the spirit's."""
    suffix: Annotated[Name, Meta(description="Follows the body's name in the spirit's.")] = "'s spirit"
    hidden: bool = False
    """Only its player and the GM see it."""
    subtypes: Words = ()
    """Added to the body's."""
    conditions: _Conditions = ()
    """The spirit's."""
    body_conditions: _Conditions = ()
    left_behind: Words = ()
    """Fields of the body's sheet that the spirit lacks."""
    leash: Annotated[int, Meta(ge=0, le=1000)] | None = None
    """It cannot go further from its body than this many feet."""
    deadly: bool = False
    """Its death kills the body, which is otherwise left at 0 hit points."""
    linked: bool = False
    """The effect lies on the body, and ends with the one whose step this is. Otherwise the spirit may dismiss it."""

    def run(self, play: Play, scope: Scope) -> None:
        abroad = any(scope.subject in (one.spirit, one.body) for one in Journey.everywhere(play).values())
        if abroad:
            play.tell("unaffected", "{creature} has no spirit to send out.", scope.subject, audience="owner")
        elif not self.linked or scope.effect in play.effects:
            self.send(play, scope)

    def send(self, play: Play, scope: Scope) -> str:
        """Gives the spirit's id."""
        home, body, id = scope.subject or "", play.subject(scope), play.chance.new_id()
        spirit = self._spirit_of(body)
        roster.admit(play, id, spirit)
        play.change(id, master=body.seat_key, pools=body.pools)
        act_after(play, id, home)
        play.tell("projected", "{creature} leaves its body.", id)
        name, rejoin = self.name or spirit.alias or spirit.name, Rejoin(spirit=id, body=home, deadly=self.deadly)
        trance, abroad = Workings(conditions=self.body_conditions), Workings(conditions=self.conditions)
        if self.linked:
            trance = replace(trance, on_end=(rejoin,), tags=("spirit",))
            journey = start_effect(play, scope, name, trance, home, None, parent=scope.effect)
            start_effect(play, scope.but(magic=None), name, abroad, id, None, parent=journey, quiet=True)
        else:
            abroad = replace(abroad, on_end=(rejoin,), tags=("spirit",), dismissible=True)
            journey = start_effect(play, scope.but(caster=id), name, abroad, id, None, quiet=True)
            start_effect(play, Scope(), "Trance", trance, home, None, kind="condition", parent=journey)
        Journey(spirit=id, body=home).store(play, journey)
        if self.leash is not None:
            leash = Workings(reactions=(Trigger(on="leaving", then=(Foil(),)),), secret=True)
            reach = Aim(area=Area(shape="spread", radius=self.leash, anchor=home), only=(id,))
            start_effect(play, scope, name, leash, reach, None, parent=journey, quiet=True)
        return id

    def _spirit_of(self, body: Creature) -> Profile:
        own = true_form(body)  # A form's end would not reach the spirit.
        return replace(
            Profile(**{name: getattr(own, name) for name in roster.PROFILE}),
            name=f"{body.name[:90]}{self.suffix}"[:100],
            alias=body.alias and f"{body.alias[:90]}{self.suffix}"[:100],
            hidden=body.hidden or self.hidden,
            subtypes=(*own.subtypes, *self.subtypes),
            hp=body.hp - body.bonus_hp if TRUE_FORM not in body.memory else min(body.hp, own.max_hp),
            max_hp=own.max_hp,
            temp_hp=0,
            sheet={name: value for name, value in body.sheet.items() if name not in self.left_behind},
        )


@chapter.step
class Rejoin(ClockworkRoutine, frozen=True, kw_only=True, tag="rejoin"):
    spirit: str
    body: str
    deadly: bool = False

    def run(self, play: Play, scope: Scope) -> None:
        spirit, body = play.creatures.get(self.spirit), play.creatures.get(self.body)
        if spirit and body and spirit.health == "dead" and self.deadly:
            play.then([{"do": "die"}], Scope(subject=self.body))
        elif spirit and body:
            play.change(self.body, pools=spirit.pools, hp=min(0, body.hp) if spirit.health == "dead" else body.hp)
            play.restat.add(self.body)  # The pools' maxima are still the spirit's.
        play.then([Vanish(creature=self.spirit)])


@chapter.on("dies")
def return_in_death(play: Play, signal: Signal) -> None:
    for id in journeys_of(play, signal.creature):
        end_effect(play, id)
