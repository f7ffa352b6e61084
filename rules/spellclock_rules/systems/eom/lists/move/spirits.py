"""Move Life: a spirit that leaves its body, to watch, to act, or to take another's."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Trigger, Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.values import EffectId, Id, Modifier, Shape
from spellclock_rules.engine.access.rights import check_turn, find, find_power, name_of, own, spend
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.commands.clearing import Allegiance, Allegiances
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.effects import end_effect, start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import feet_between
from spellclock_rules.engine.step import Aim, ClockworkRoutine, CreatureRoutine, Routine, Scope
from spellclock_rules.engine.steps.lasting import End, StartEffect
from spellclock_rules.engine.subjects import scope_of
from spellclock_rules.games.d20.checks import SavingThrow, SpellResistance, d20
from spellclock_rules.games.d20.hit_points import Die
from spellclock_rules.mechanics.consent import is_willing
from spellclock_rules.mechanics.projection import Journey, ProjectSpirit

from ...affinities import made_of
from ...consent import power_of, take_action

chapter = Chapter()
chapter.keeps_ids("creatures", "spirit_assail.host", "possession.host", "souls.body")

_MIND = ("int", "wis", "cha")
_LONGEST_LEASH = 1000
_SOUL_DC = 20


class Spirit(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "free_spirit"

    freedom: Literal["wander", "projection", "possession"]
    feet: int
    tries: dict[str, int] = {}
    """To possess each creature, by its key."""


class Possession(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "possession"

    host: str
    jar: bool = False


class SpiritLeave(Command, frozen=True, kw_only=True, tag="spirit.leave"):
    """Use Move Life to send out the spirit, as a creature of its own. A full-round action."""

    effect: EffectId
    visible: bool = False
    """Project it, with the body's numbers. Otherwise it only watches."""


class SpiritPossess(Command, frozen=True, kw_only=True, tag="spirit.possess"):
    """Use Move Life to take a living creature's body. A full-round action."""

    effect: EffectId
    target: Id
    jar: bool = False
    """Its soul goes into a magic jar, not into the possessor's body."""


class SpiritReturn(Command, frozen=True, kw_only=True, tag="spirit.return"):
    """Bring a spirit back to its own body. A full-round action."""

    effect: EffectId
    """The Move Life spell."""


def _trips(play: Play, spell: str) -> dict[str, str]:
    """The effects that keep this spell's spirit abroad, each with the creature that the spirit now is."""
    abroad = {id: journey.spirit for id, journey in Journey.everywhere(play).items()}
    abroad |= {id: possession.host for id, possession in Possession.everywhere(play).items()}
    return {id: creature for id, creature in abroad.items() if play.effects[id].parent == spell}


def _set_out(play: Play, id: str) -> tuple[Creature, Spirit, Scope]:
    effect, power = power_of(play, id, Spirit)
    body = take_action(play, effect.target, "full_round")
    play.rule(not _trips(play, id), f"{body.name}'s spirit is already abroad.")
    return body, power, scope_of(play, id, effect).but(caster=effect.target)


@chapter.command(SpiritLeave, deed=True)
def leave(play: Play, command: SpiritLeave) -> dict[str, str]:
    body, power, scope = _set_out(play, command.effect)
    play.rule(power.freedom != "wander" or not command.visible, "A visible spirit takes Spirit Projection.")
    project = ProjectSpirit(
        linked=True,
        body_conditions=("entranced",),
        conditions=() if command.visible else ("disembodied",),
        leash=power.feet if power.feet <= _LONGEST_LEASH else None,
    )
    return {"id": project.send(play, scope.but(subject=play.id_of(body)))}


@chapter.command(SpiritReturn, deed=True)
def come_back(play: Play, command: SpiritReturn) -> None:
    spell = find_power(play, command.effect)
    trips = _trips(play, command.effect)
    play.rule(trips, f"No spirit is abroad by {spell.name}.")
    for id, walker in trips.items():
        if walker in play.creatures and (power := Spirit.of(spell)):
            there = own(play, walker)
            check_turn(play, walker)
            spend(play, walker, "full_round")
            possession, body = Possession.of(play.effects[id]), play.creatures[spell.target or ""]
            near = (possession and possession.jar) or _is_near(there, body, power.feet)
            play.rule(near, f"A spirit returns only to a body within {power.feet} ft.")
        else:
            own(play, spell.target or "")
        end_effect(play, id)


def _is_near(one: Creature, other: Creature, feet: int) -> bool:
    return one.map == other.map and (feet_between(one, other) or 0) <= feet


@chapter.command(SpiritPossess, deed=True)
def possess(play: Play, command: SpiritPossess) -> None:
    body, power, scope = _set_out(play, command.effect)
    host = find(play, command.target)
    play.rule(power.freedom == "possession", "Taking a body needs Possession.")
    play.rule(host.key != body.key, "A spirit cannot possess its own body.")
    play.rule(_is_near(body, host, power.feet), f"{name_of(play, host)} is more than {power.feet} ft away.")
    play.then([Assail(host=command.target, jar=command.jar)], scope)


@chapter.step
class Loosen(CreatureRoutine, frozen=True, kw_only=True, tag="spirit_loosen"):
    """Possession frees a friend's spirit. Cast at anyone else, the caster's own tries for that body."""

    effect: StartEffect
    unwilling: tuple[str, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        if is_willing(play, play.caster(scope), play.subject(scope), self.unwilling, hostile=True):
            play.then([self.effect], scope)
        elif scope.aim and len(scope.aim.targets) == 1:
            then = (*self.effect.then, Assail(host=scope.subject or ""))
            play.then([replace(self.effect, on="caster", then=then)], scope)


@chapter.step
class Assail(Routine, frozen=True, kw_only=True, tag="spirit_assail"):
    """Each earlier try at the same creature lowers the DC by 2."""

    host: str
    jar: bool = False

    def run(self, play: Play, scope: Scope) -> None:
        host, effect = play.creatures.get(self.host), play.effect(scope)
        power = Spirit.of(effect)
        if host is None or effect is None or power is None or "life" not in made_of(play, host):
            play.tell("possession_failed", "{source} finds no living body.", scope.caster, scope, audience="owner")
            return
        tries = power.tries.get(host.key, 0)
        replace(power, tries=power.tries | {host.key: tries + 1}).store(play, scope.effect or "")
        dc = ((effect.magic and effect.magic.dc) or 0) - 2 * tries
        save = SavingThrow(save="will", dc=max(0, dc), fail=(Enter(jar=self.jar),))
        play.then([SpellResistance(then=(save,))], scope.but(subject=self.host))


class Soul(Shape, frozen=True, kw_only=True):
    """Who plays a body, and for which side."""

    body: str
    master: str | None
    seat: str
    side: str | None


@chapter.step
class Enter(CreatureRoutine, frozen=True, kw_only=True, tag="spirit_enter"):
    jar: bool

    def run(self, play: Play, scope: Scope) -> None:
        host, body, spell = play.subject(scope), play.caster(scope), play.effect(scope)
        if body is None or spell is None or (power := Spirit.of(spell)) is None:
            return
        guest, evicted = (
            Soul(body=play.id_of(one), master=one.master, seat=one.seat_key, side=one.side) for one in (body, host)
        )
        unwind = Unwind(souls=(guest, evicted), feet=None if self.jar else power.feet)
        name = f"{spell.name[:80]} (possession)"
        deaths = tuple(Trigger(on="dies", watch=soul.body, then=(End(),)) for soul in unwind.souls)
        taken = Workings(modifiers=_mind_of(body, host), tags=("spirit",), on_end=(unwind,), reactions=deaths)
        trip = start_effect(play, scope, name, taken, evicted.body, None, parent=scope.effect)
        Possession(host=evicted.body, jar=self.jar).store(play, trip)
        owners = {one.key: Allegiance(seat=one.seat_key, side=one.side) for one in (body, host)}
        Allegiances(own=owners).store(play, trip)
        left = Workings(conditions=("entranced",)) if self.jar else Workings(modifiers=_mind_of(host, body))
        start_effect(play, scope, name, left, guest.body, None, parent=trip, quiet=True)
        play.change(evicted.body, master=guest.seat, side=guest.side)
        if not self.jar:
            play.change(guest.body, master=evicted.seat, side=evicted.side)


def _mind_of(soul: Creature, body: Creature) -> tuple[Modifier, ...]:
    changes = {name: soul.abilities.get(name, 10) - body.abilities.get(name, 10) for name in _MIND}
    return tuple(Modifier(stat=name, value=change) for name, change in changes.items() if change)


@chapter.step
class Unwind(ClockworkRoutine, frozen=True, kw_only=True, tag="spirit_unwind"):
    """The souls go home. Out of range they die, and with one body left they contend for it."""

    souls: tuple[Soul, Soul]
    feet: int | None

    def run(self, play: Play, scope: Scope) -> None:
        here = [soul for soul in self.souls if soul.body in play.creatures]
        bodies = [play.creatures[soul.body] for soul in here]
        living = [soul for soul, body in zip(here, bodies, strict=True) if body.health != "dead"]
        winner = self._contend(play, here) if len(here) == 2 and len(living) == 1 else None
        for soul in here:
            play.change(soul.body, master=soul.master, side=soul.side)
        if len(here) < 2:
            return
        if winner and winner != living[0]:
            play.change(living[0].body, master=winner.seat, side=winner.side)
        elif winner is None and (len(living) == 1 or (self.feet and not _is_near(bodies[0], bodies[1], self.feet))):
            play.then([Die()], Scope(aim=Aim(targets=tuple(soul.body for soul in living))))

    def _contend(self, play: Play, souls: list[Soul]) -> Soul | None:
        rolls = {soul: d20(play, play.creatures[soul.body].stats["will"], "a Will save", None)[1] for soul in souls}
        best = max(rolls, key=rolls.__getitem__)
        winner = best if rolls[best] >= _SOUL_DC else None
        play.tell(
            "souls_contend", "[{creature}'s|Neither] soul keeps the living body.", winner.body if winner else None
        )
        return winner
