"""A Scry in play: the check, the target's save, the sensor, and the rider spell."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.commands import Command
from spellclock_protocol.definitions import Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.values import Area, EffectId
from spellclock_rules.engine.access.rights import find_power
from spellclock_rules.engine.chapter import Chapter, Nature
from spellclock_rules.engine.combat.attacking import threat_tags
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.effects import start_effect
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.running.triggers import Fire
from spellclock_rules.engine.space.aiming import victims
from spellclock_rules.engine.step import Aim, CreatureRoutine, Routine, Scope
from spellclock_rules.engine.steps.flow import Ask, Once
from spellclock_rules.engine.subjects import effects_on, scope_of
from spellclock_rules.games.d20.checks import d20
from spellclock_rules.games.d20.numbers import Numbers

from ...caster import Caster
from ...consent import take_action
from ...delivery import LASTS, is_foe
from .antimagic import veil
from .auras import makeup
from .checks import TABLES, is_specialist, misled, skill_bonus, subjects_of, tell_check

chapter = Chapter()

NOTICE_DC = 20
RECENT = 60
"""The seconds for which a Scry Specialist may use a check again."""


@chapter.tag_rule
def senses_of(creature: Nature) -> list[str]:
    """Darkness and illusions ask what their attacker sees by."""
    return [name for name in creature.conditions if name in TABLES.vision]


class Rider(EffectState, frozen=True, kw_only=True):
    """The spell that a Scry was cast holding."""

    key: ClassVar[str] = "rider"

    steps: tuple[object, ...] = ()
    aim: Aim


class ScryRelease(Command, frozen=True, kw_only=True, tag="scry.release"):
    """Let go the rider spell that a Scry was cast holding."""

    effect: EffectId


def _roll(play: Play, id: str, mp: int) -> tuple[int, int]:
    return d20(play, skill_bonus(play, id, "scry", mp), "a Scry check", play.creatures[id])


def _will(play: Play, scope: Scope, id: str, dc: int) -> tuple[bool, int]:
    """Whether it saves, and its total. It is rolled in secret, or asking would tell the creature's player."""
    face, rolled = d20(play, Numbers(play, id).total("will", threat_tags(play, scope)), "a Will save", None)
    saved = face == 20 or (face > 1 and rolled >= dc)
    say = "{creature} {outcome} a Will save against {source} ({roll}, DC {dc})."
    play.tell("scry_save", say, id, scope, audience="gm", outcome="makes" if saved else "fails", dc=dc)
    return saved, rolled


@chapter.step
class Sharpen(Routine, frozen=True, kw_only=True, tag="eom_sharpen"):
    """Special vision."""

    mp: int
    dc: int
    then: tuple[object, ...]

    def run(self, play: Play, scope: Scope) -> None:
        if scope.caster and scope.caster in play.creatures:
            rolled = _roll(play, scope.caster, self.mp)[1]
            tell_check(play, scope, scope.caster, "Scry", rolled, self.dc)
            if rolled >= self.dc:
                play.then(self.then, scope.but(aim=replace(scope.aim or Aim(), targets=subjects_of(play, scope))))


@chapter.step
class View(Routine, frozen=True, kw_only=True, tag="eom_view"):
    """Remote viewing."""

    mp: int
    dc: int
    penalty: int
    """What comes off the check to give the save's DC."""
    radius: int
    senses: str
    discreet: bool = False
    close: bool = False
    """A target who is no foe gets no save."""
    unwilling: tuple[str, ...] = ()
    mobile: bool = False
    shared: Area | None = None
    """Those in this shape around the caster see it too."""
    vision: tuple[object, ...] = ()
    rider: tuple[object, ...] = ()
    held: bool = False

    def run(self, play: Play, scope: Scope) -> None:
        id, aim = scope.caster, _aim_of(play, scope)
        target = aim.area.anchor if aim.area else next(iter(aim.targets), None)
        if id is None or id not in play.creatures or not (target in play.creatures if target else aim.area):
            return
        veiled = veil(play, "Scry", [target] if target else aim.targets, direct=bool(target))
        spot = target or str(_spot(aim))
        rolled = self._check(play, scope, id, spot, self.dc + veiled)
        if rolled is None:
            return
        margin = rolled - self.dc - veiled
        if target and self._resists(play.creatures[id], play.creatures[target], target):
            save_dc = rolled - self.penalty - veiled
            saved, will = _will(play, scope, target, save_dc)
            if saved:
                play.tell("scry_failed", "{creature} sees nothing.", id, scope, audience="owner")
                return
            margin = max(0, save_dc - will)
        if not (target and play.creatures[target].concealed) and is_specialist(play.creatures[id], "scry"):
            recent = _recent(play, play.creatures[id])
            play.remember(id, scried=recent | {spot: [play.state.clock.seconds, rolled]})
        self._open(play, scope.but(aim=aim), id, target, NOTICE_DC + margin * self.discreet)

    def _check(self, play: Play, scope: Scope, id: str, spot: str, dc: int) -> int | None:
        earlier = _recent(play, play.creatures[id]).get(spot)
        if earlier and earlier[1] >= dc:
            say = "{creature} keeps a Scry check of {total}."
            play.tell("skill_check", say, id, audience="owner", total=earlier[1])
            return earlier[1]
        face, rolled = _roll(play, id, self.mp)
        tell_check(play, scope, id, "Scry", rolled, dc)
        if rolled >= dc:
            return rolled
        if misled(play, id, face):
            play.then([Ask(text="Give a false or misleading vision.")], scope)
        else:
            play.tell("scry_failed", "{creature} sees nothing.", id, scope, audience="owner")
        return None

    def _resists(self, caster: Creature, target: Creature, id: str) -> bool:
        if target is caster or target.type == "object" or target.health == "dead":
            return False
        return id in self.unwilling or not self.close or is_foe(caster, target)

    def _open(self, play: Play, scope: Scope, id: str, target: str | None, notice: int) -> None:
        aim, watched = scope.aim or Aim(), play.creatures.get(target or "")
        area = Area(shape="emanation", radius=self.radius, anchor=target)
        if watched is None:
            area = replace(area, origin=_spot(aim), map=aim.area.map if aim.area else None)
        elif self.mobile and watched.at:
            area = replace(area, anchor=None, origin=watched.at, map=watched.map)
        sense = (Once(name="notice", then=(Notice(dc=notice),)),)
        text = f"Seen from afar, by {self.senses}."
        workings = Workings(on_enter=sense, dismissible=True, discreet=True, text=text)
        place, parent = Aim(area=area, seen_from=aim.seen_from), scope.effect if play.effect(scope) else None
        sensor = start_effect(play, scope, scope.name or "Scry", workings, place, scope.values[LASTS], parent=parent)
        if self.held:
            Rider(steps=self.rider, aim=aim).store(play, sensor)
        inside = [play.creatures[one] for one in play.effects[sensor].inside]
        seen = ", ".join(one.alias or one.name for one in inside if not one.concealed) or "nobody"
        sharing = victims(play, Aim(area=replace(self.shared, anchor=id))) if self.shared else ()
        for viewer in dict.fromkeys((id, *sharing)):
            play.tell("scried", "{creature} sees from afar: {seen}.", viewer, scope, audience="owner", seen=seen)
        play.then([Ask(text=f"Tell what is found by {self.senses}.")], scope)
        play.then(sense, scope_of(play, sensor, play.effects[sensor], scope.depth))
        play.then(self.vision, scope.but(aim=Aim(targets=(id,))))
        if not self.held:
            play.then(self.rider, scope)


def _aim_of(play: Play, scope: Scope) -> Aim:
    """A contingent Scry views whoever set it off."""
    aim = scope.aim or Aim()
    if scope.other is None or scope.other not in play.creatures:
        return aim
    if not (aim.area and aim.area.radius):
        return Aim(targets=(scope.other,))
    aim = Aim(area=replace(aim.area, origin=None, map=None, elevation=None, anchor=scope.other))
    return replace(aim, targets=victims(play, aim))


def _spot(aim: Aim) -> tuple[int, int] | None:
    return None if aim.area is None else aim.area.origin or aim.area.squares[0]


def _recent(play: Play, creature: Creature) -> dict[str, list[int]]:
    """A specialist's successes in the past minute: the second and the check, by target."""
    now = play.state.clock.seconds
    return {spot: made for spot, made in creature.memory.get("scried", {}).items() if now - made[0] <= RECENT}


@chapter.step
class Notice(CreatureRoutine, frozen=True, kw_only=True, tag="eom_notice"):
    """One who knows scrying knows the feeling, and that fires a Scry which waits for the GM's word."""

    dc: int

    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        if id == scope.caster or creature.type == "object" or not _will(play, scope, id, self.dc)[0]:
            return
        knows = Caster(creature).ranks("scry") > 0
        say = "{creature} knows that someone is scrying." if knows else "{creature} feels watched."
        play.tell("watched", say, id, audience="owner")
        for other, effect in effects_on(play, id).items() if knows else ():
            if effect.trigger and effect.trigger.on == "word" and effect.magic and "Scry" in makeup(effect.magic).lists:
                play.then([Fire(effect=other, on="word")], Scope(other=scope.caster, depth=scope.depth + 1))


@chapter.command(ScryRelease, deed=True)
def release_rider(play: Play, command: ScryRelease) -> None:
    effect = find_power(play, command.effect)
    if (rider := Rider.of(effect)) is None:
        raise Refusal("invalid", f"{effect.name} holds no rider spell.")
    take_action(play, effect.caster, "free")
    play.rule(not effect.suppressed_by, f"{effect.name} is suppressed.")
    aim = rider.aim
    if aim.area:
        aim = replace(aim, targets=victims(play, replace(aim, targets=())))
    aim = replace(aim, targets=tuple(id for id in aim.targets if id in effect.inside))
    left = max(1, (effect.ends or 0) - play.state.clock.seconds)
    scope = Scope(caster=effect.caster, name=effect.name, magic=effect.magic, effect=effect.parent, aim=aim)
    play.then(rider.steps, scope.knowing(**effect.values | {LASTS: left}))
    Rider.clear(play, command.effect)
    play.tell("rider_released", "{creature} lets {spell} go.", effect.caster, audience="owner", spell=effect.name)
