"""What fills an area: wind, fog, light, darkness, noise, thick air, flames and vacuum."""

from collections.abc import Iterator
from typing import Any, ClassVar

from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger
from spellclock_protocol.records import Creature, Effect
from spellclock_protocol.values import Area, Direction, Duration, Modifier
from spellclock_rules import grid
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.step import Aim, Routine, Scope
from spellclock_rules.engine.steps.bodily import Damage, GiveCondition
from spellclock_rules.engine.steps.flow import If, RollOnce
from spellclock_rules.engine.steps.lasting import End, StartEffect
from spellclock_rules.engine.steps.spatial import Push
from spellclock_rules.games.d20.checks import Check, SavingThrow
from spellclock_rules.games.d20.hit_points import Die
from spellclock_rules.games.d20.terms import UNLIVING
from spellclock_rules.mechanics.stopping import StopMissile

from ...consent import keep
from ...terms import damage_type
from ..move.hindering import hampering
from .purchases import HAZARDS, TABLES, Creation, Wind

chapter = Chapter()

GLOW_FEET = {"illumination": 20, "daylight": 60, "gloom": 20, "darkness": 20, "pure_darkness": 60}

Workings = dict[str, Any]


class Blowing(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "blowing"

    fog_lasts: int
    """The seconds in which this wind disperses a fog."""


def _constantly(*steps: object) -> Workings:
    """On entering, and at the end of each round spent inside."""
    return {"on_enter": steps, "each_round": steps, "every": 6}


def _no_missiles() -> tuple[Trigger, ...]:
    return Trigger(on="attacks", within=0, then=(StopMissile(),)), Trigger(on="attacked", then=(StopMissile(),))


def hazard(element: str) -> Workings:
    if element == "void":
        snuff = (End(tags=("burning",)),)
        return {"then": snuff, "on_enter": snuff, "each_round": (Gasp(),), "every": 6, "on_leave": (Gasp(free=True),)}
    return _constantly(Damage(amount=HAZARDS[element], type=damage_type(element)))


def wind(buys: Creation) -> Workings:
    force = TABLES.winds[buys.wind or ""]
    start = (keep(Blowing(fog_lasts=24 if buys.wind == "moderate" else 6)), Disperse())
    workings: Workings = {"text": f"Wind of {force.mph} mph.", "tags": ("wind", buys.wind), "then": start}
    if force.ranged:
        workings["modifiers"] = (Modifier(stat="ranged", value=force.ranged),)
    if force.stops_missiles:
        workings["reactions"] = _no_missiles()
    return workings | (_constantly(buffet(force, buys.direction)) if force.dc else {})


def buffet(wind: Wind, direction: Direction | None) -> object:
    """The smaller a creature is, the worse a wind treats it."""
    prone, bruises = GiveCondition(condition="prone"), Damage(amount="(rolled)d4", nonlethal=True)
    tumble = RollOnce(amount="1d4", then=(prone, Push(feet="10*rolled", direction=direction or "away"), bruises))
    checked = GiveCondition(condition="checked", duration=Duration(rounds=1))
    steps: tuple[object, ...] = ()
    for largest, fate in ((wind.checked, checked), (wind.knocked, prone), (wind.blown, tumble)):
        if largest:
            steps = (If(largest=largest, then=(SavingThrow(save="fort", dc=wind.dc, fail=(fate,)),), otherwise=steps),)
    return steps[0]


def fillings(buys: Creation) -> Iterator[Workings]:
    """Those that stay on the ground."""
    if buys.fog:
        near, far = Modifier(stat="miss_chance", value=20), Modifier(stat="miss_chance", value=50, against=("ranged",))
        yield {"modifiers": (near, far), "tags": ("fog",), "then": (Disperse(),)}
    if buys.semi_solid:
        thick = (Modifier(stat="melee", value=-2), Modifier(stat="damage", value=-2, against=("melee",)))
        yield hampering(None, 5, modifiers=thick) | {"reactions": _no_missiles()}
    if buys.light == "luminescence":
        yield {"tags": ("light",), "text": "Light that casts no shadows."}
    if buys.sound:
        deafen = (SavingThrow(save="fort", dc=15, fail=(GiveCondition(condition="deafened"),)),)
        loud = {"then": deafen, "on_enter": deafen} if buys.sound == "deafening" else {}
        yield {"text": f"{buys.sound.capitalize()} sound.", **loud}


def glows(buys: Creation) -> Iterator[tuple[int, Workings]]:
    """Those that radiate from the created thing, each with its radius."""
    if buys.light in GLOW_FEET:
        feet = GLOW_FEET[buys.light]
        yield feet, {"tags": ("light",), "text": f"Bright light, and dim light for {feet} ft more."}
    if buys.darkness:
        gloom = buys.darkness == "gloom"
        hidden = Modifier(stat="miss_chance", value=50, unless=("by:darkvision",) * gloom)
        workings = {"tags": ("darkness",), "modifiers": (hidden,), "conditions": ("blinded",) * (not gloom)}
        yield GLOW_FEET[buys.darkness], workings


@chapter.step
class Radiate(Routine, frozen=True, kw_only=True, tag="create_radiate"):
    """From the creature that carries the thing, or from where it lies."""

    feet: int
    effect: StartEffect

    def run(self, play: Play, scope: Scope) -> None:
        aim = scope.aim or Aim()
        area = aim.area
        anchor = area.anchor if area else aim.targets[0] if aim.targets else None
        if anchor:
            glow = Area(shape="emanation", radius=self.feet, anchor=anchor)
        elif area:
            origin = area.origin or area.squares[0]
            glow = Area(shape="emanation", radius=self.feet, origin=origin, map=area.map, elevation=area.elevation)
        else:
            return
        play.then([replace(self.effect, on="area")], scope.but(aim=Aim(area=glow, seen_from=aim.seen_from)))


@chapter.step
class Blanket(Routine, frozen=True, kw_only=True, tag="create_blanket"):
    """A giant area is larger than a map: it holds all who are on the caster's."""

    effect: StartEffect

    def run(self, play: Play, scope: Scope) -> None:
        caster = play.caster(scope)
        map = caster.map if caster else play.state.table.map
        everyone = tuple(sorted(id for id, creature in play.creatures.items() if creature.map == map))
        play.then([replace(self.effect, on="all")], scope.but(aim=Aim(targets=everyone)))


@chapter.step
class Disperse(Routine, frozen=True, kw_only=True, tag="create_disperse"):
    """Where the scope's effect brings wind and fog together, the fog has 4 rounds left, or 1 in a strong wind."""

    def run(self, play: Play, scope: Scope) -> None:
        new = play.effects.get(scope.effect or "")
        if new is None or new.cover is None:
            return
        squares, near = set(grid.squares(new.cover)), play.state.areas_near(new.cover.map, grid.bounds(new.cover))
        met = {id: one for id in sorted(near) if (one := play.effects[id]).cover and squares & set(_squares(one))}
        winds = [blowing.fog_lasts for one in met.values() if (blowing := Blowing.of(one))]
        ends = play.state.clock.seconds + min(winds, default=0)
        for id, fog in met.items() if winds else ():
            if "fog" in fog.tags and (fog.ends is None or fog.ends > ends):
                play.change_effect(id, ends=ends)


def _squares(effect: Effect) -> list[tuple[int, int]]:
    return grid.squares(effect.cover) if effect.cover else []


class Breaths(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "held_breaths"

    rounds: dict[str, tuple[int, int]] = {}
    """By a creature's key: how long it has been without air, and how long since it failed a check."""


@chapter.step
class Gasp(Routine, frozen=True, kw_only=True, tag="create_gasp"):
    """Breath lasts two rounds a point of Constitution. Then come checks, and after a failure three last rounds."""

    per_creature: ClassVar[bool] = True
    free: bool = False
    """It has left the vacuum."""
    fails: bool = False

    def idle(self, play: Play, creature: Creature) -> bool:
        return creature.type in (*UNLIVING, "elemental") or bool({"dead", "fresh_air"} & set(creature.conditions))

    def run(self, play: Play, scope: Scope) -> None:
        id, creature, effect = scope.subject or "", play.subject(scope), play.effects.get(scope.effect or "")
        if effect is None or self.idle(play, creature):
            return
        breaths = (Breaths.of(effect) or Breaths()).rounds
        rounds, sunk = breaths.get(creature.key, (0, 0))
        rounds, sunk = (0, 0) if self.free else (rounds + 1, sunk + bool(sunk or self.fails))
        Breaths(rounds=breaths | {creature.key: (rounds, sunk)}).store(play, scope.effect or "")
        over = rounds - 2 * creature.stats.get("con", 10)
        if sunk >= 3:
            play.then([Die()], scope)
        elif sunk:
            play.change(id, hp=min(creature.hp, 1 - sunk), temp_hp=0)
            play.hurt.append(creature)
            play.tell("suffocating", "{creature} is suffocating.", id)
        elif over > 0:
            play.then([Check(stat="con", dc=9 + over, fail=(Gasp(fails=True),))], scope)
