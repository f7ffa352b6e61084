"""Undoing harm to ability scores and levels."""

from collections.abc import Collection

from msgspec.structs import replace

from spellclock_protocol.records import Effect
from spellclock_protocol.values import Ability, Amount, Steps

from ..engine.chance.formulas import MAX_VALUE
from ..engine.chapter import Chapter
from ..engine.effects import spare
from ..engine.play import Play
from ..engine.step import Scope, Step
from ..engine.subjects import effects_on

NEEDS = ("ability_damage",)
chapter = Chapter()

_LEVELS = "negative_levels"


@chapter.step
class RestoreAbilities(Step, frozen=True, kw_only=True, tag="restore_abilities"):
    """Undo ability damage or drain."""

    ability: Ability | None = None
    """Left out, the worst harmed."""
    amount: Amount | None = None
    """Left out, all damage and drain: to the one `ability` if it is given, and else to all."""
    drain: bool = False
    """The amount undoes drain, not damage."""
    spread: bool = False
    """What one score does not need goes to the next worst harmed."""

    def run(self, play: Play, scope: Scope) -> None:
        if self.amount is None:
            self._undo_all(play, scope)
            return
        creature = play.subject(scope)
        harm = creature.ability_drain if self.drain else creature.ability_damage
        order = [*filter(None, [self.ability]), *sorted(harm, key=lambda name: -harm[name])]
        repair = {"do": "ability_damage", "drain": self.drain}
        if not self.spread:
            play.then([repair | {"ability": name, "amount": f"-({self.amount})"} for name in order[:1]], scope)
            return
        points = max(0, play.roll(self.amount, "restoration", scope, play.roller(scope)))
        for name in dict.fromkeys(order):
            share = min(points, harm.get(name, 0))
            play.then([repair | {"ability": name, "amount": -share}], scope)
            points -= share

    def _undo_all(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        damage, drain = (
            {name: points for name, points in harm.items() if self.ability not in (None, name)}
            for harm in (creature.ability_damage, creature.ability_drain)
        )
        play.change(id, ability_damage=damage, ability_drain=drain)
        play.tell("restored", "{creature} is restored[ by {source}].", id, scope)


@chapter.step
class EndPenalties(Step, frozen=True, kw_only=True, tag="end_penalties"):
    """End the spells that lower an ability score of the subject."""

    ability: Ability | None = None
    """Left out, any."""
    areas: bool = False
    """It also frees the subject from effects that hold several creatures."""
    otherwise: Steps = ()
    """Run if there is none."""

    def run(self, play: Play, scope: Scope) -> None:
        id, abilities = scope.subject or "", {self.ability} if self.ability else play.rules.words["ability"]
        spells = [other for other, one in _on(play, id, self.areas).items() if one.magic and lowers(one, abilities)]
        for other in spells:
            spare(play, other, id)
        play.then(() if spells else self.otherwise, scope)


@chapter.step
class RestoreLevels(Step, frozen=True, kw_only=True, tag="restore_levels"):
    """Remove negative levels, oldest first. An effect that has none left ends."""

    amount: Amount | None = None
    """Left out, all."""
    areas: bool = False
    """It also counts effects that hold several creatures."""

    def run(self, play: Play, scope: Scope) -> None:
        id = scope.subject or ""
        levels = MAX_VALUE if self.amount is None else play.roll(self.amount, "levels", scope, play.roller(scope))
        for other, effect in _on(play, id, self.areas).items():
            drains = [one for one in effect.modifiers if one.stat == _LEVELS]
            lost = sum(int(one.value) for one in drains)
            if lost <= 0 or levels <= 0 or other not in play.effects:
                continue
            if lost <= levels:
                spare(play, other, id)
            else:
                rest = [one for one in effect.modifiers if one.stat != _LEVELS]
                play.change_effect(other, modifiers=(*rest, replace(drains[0], value=lost - levels)))
            levels -= lost


def lowers(effect: Effect, stats: Collection[str]) -> bool:
    return any(one.stat in stats and int(one.value) < 0 for one in effect.modifiers)


def _on(play: Play, id: str, areas: bool) -> dict[str, Effect]:
    return {other: effect for other, effect in effects_on(play, id).items() if areas or effect.target}
