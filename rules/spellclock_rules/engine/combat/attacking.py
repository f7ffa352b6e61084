"""The part of an attack that every game shares. The roll itself is the game's."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import ClassVar

from spellclock_protocol.commands.creatures import CreatureAttack
from spellclock_protocol.definitions import Weapon
from spellclock_protocol.records import Creature
from spellclock_protocol.refusal import Refusal, unknown

from ..access.rights import check_able, check_turn, find, gm_only, name_of, own, spend
from ..casting import check_not_casting
from ..chapter import Chapter
from ..play import Play
from ..space.aiming import in_effect
from ..space.bodies import feet_between
from ..spell import spelling
from ..step import CreatureRoutine, Routine, Scope, Task
from ..subjects import acts_on

chapter = Chapter()


def choose_weapon(
    play: Play, attacker: Creature, wanted: str | Weapon | None, bare_hands: Callable[[], Weapon]
) -> Weapon:
    """Left out, the first on its sheet."""
    if isinstance(wanted, Weapon):
        gm_only(play, "attack with a weapon that is not on the creature's sheet")
        return wanted
    for weapon in attacker.attacks:
        if wanted is None or spelling(wanted) == spelling(weapon.name):
            return weapon
    fists = bare_hands()
    if wanted is None or spelling(wanted) == spelling(fists.name):
        return fists
    raise unknown("attack", wanted, [weapon.name for weapon in (*attacker.attacks, fists)], "not_found")


def check_attack(
    play: Play, command: CreatureAttack, weapon: Weapon, increments: int = 1, action: str = "attack"
) -> int:
    """Check an attack and spend its action. Returns the distance in feet."""
    id = command.creature
    attacker, target = own(play, id), find(play, command.target)
    if attacker is target:
        raise Refusal("invalid", "creature.attack: a creature cannot attack itself. Use creature.damage.")
    check_turn(play, id)
    check_able(play, attacker, "attack")
    check_not_casting(play, id)
    feet = feet_between(attacker, target) or 0
    play.insist(reach_problems(play, attacker, target, weapon, increments, feet))
    spend(play, id, action)
    return feet


def reach_problems(
    play: Play, attacker: Creature, target: Creature, weapon: Weapon, increments: int, feet: int
) -> Iterator[str]:
    if not in_effect(play, attacker, target):
        yield f"There is no line of effect to {name_of(play, target)}."
    most = weapon.range * increments if weapon.range else weapon.reach or play.rules.game.reach[attacker.size]
    if feet > most:
        yield f"{attacker.name}'s {weapon.name} reaches {most} ft, and {name_of(play, target)} is {feet} ft away."


def announce_attack(play: Play, attacker: str, target: str) -> Scope:
    """Let those who wait for it react. Returns the scope for its roll."""
    scope = Scope(subject=target, caster=attacker)
    play.signal("attacks", attacker, scope, other=target)
    play.signal("attacked", target, scope, other=attacker)
    return scope


def lent_tags(play: Play, id: str) -> set[str]:
    """What effects make a creature's weapon attacks count as."""
    lending = (effect for other in play.state.held_by[id] if (effect := play.effects[other]).weapon_tags)
    return {tag for effect in lending if acts_on(play, effect, id) for tag in effect.weapon_tags}


def threat_tags(play: Play, scope: Scope, *more: str) -> frozenset[str]:
    """What conditional defences see of the thing that threatens them: the spell, and whoever is behind it."""
    caster = play.caster(scope)
    return _threat(
        more, scope.magic.tags if scope.magic else None, play.rules.tags_of(caster) if caster else frozenset()
    )


@lru_cache(maxsize=256)
def _threat(more: tuple[str, ...], spell: tuple[str, ...] | None, culprit: frozenset[str]) -> frozenset[str]:
    return culprit.union(more, () if spell is None else (*spell, "spell"), (f"by:{tag}" for tag in culprit))


class WeaponAttack(CreatureRoutine, frozen=True, kw_only=True):
    """The base of a game's weapon attack, which runs once those who were waiting for it have reacted."""

    for_the_dead: ClassVar[bool] = True
    interruptible: ClassVar[bool] = True

    weapon: Weapon
    penalty: int = 0
    nonlethal: bool = False

    def missile_tags(self) -> tuple[str, ...] | None:
        return self.weapon.tags if self.weapon.range is not None else None

    def foiled(self, play: Play, scope: Scope, by: Scope) -> Task | None:
        play.tell("attack_foiled", "[{actor}'s|An] attack cannot reach {creature}.", scope.subject, actor=scope.caster)
        return None


@chapter.step
class Landed(Routine, frozen=True, kw_only=True, tag="landed"):
    def run(self, play: Play, scope: Scope) -> None:
        if scope.caster in play.creatures:
            play.signal("hits", scope.caster, scope, other=scope.subject)
