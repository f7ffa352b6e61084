"""Attack rolls, with weapons and with spells."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.commands.creatures import CreatureAttack
from spellclock_protocol.definitions import Weapon
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Number, Steps, Words, word

from ...engine.access.rights import own
from ...engine.chapter import Chapter, Result
from ...engine.combat.attack_result import attack_result
from ...engine.combat.attacking import (
    Landed,
    WeaponAttack,
    announce_attack,
    check_attack,
    choose_weapon,
    lent_tags,
    reach_problems,
    threat_tags,
)
from ...engine.creatures.modifiers import total
from ...engine.play import Play
from ...engine.space.bodies import feet_between
from ...engine.space.seeing import is_unseen
from ...engine.step import CreatureRoutine, Scope, Step
from ...engine.steps.bodily import Damage
from ..classic.numbers import has_trait
from .checks import d20
from .numbers import Numbers
from .variant import variant

chapter = Chapter()

MAX_INCREMENTS = 10
_UNARMED = "unarmed strike"
_FISTS = {"small": "1d2", "medium": "1d3", "large": "1d4", "huge": "1d6", "gargantuan": "1d8", "colossal": "2d6"}


@chapter.command(CreatureAttack, deed=True)
def attack(play: Play, command: CreatureAttack) -> Result:
    attacker = own(play, command.creature)
    weapon = weapon_of(play, command.creature, command.weapon)
    feet = check_attack(play, command, weapon, MAX_INCREMENTS)
    scope = announce_attack(play, command.creature, command.target)
    bare_handed = weapon.name == _UNARMED and weapon not in attacker.attacks
    penalty = -2 * (max(0, feet - 1) // weapon.range) if weapon.range else 0
    penalty -= 4 * (command.nonlethal and not bare_handed)
    play.then([Swing(weapon=weapon, penalty=penalty, nonlethal=command.nonlethal or bare_handed, feet=feet)], scope)
    return attack_result(play, command, weapon)


def weapon_of(play: Play, id: str, wanted: str | Weapon | None) -> Weapon:
    return choose_weapon(play, play.creatures[id], wanted, lambda: unarmed(play, id))


def unarmed(play: Play, id: str) -> Weapon:
    numbers = Numbers(play, id)
    bonus = numbers.total("melee") - _adjustment(numbers, "melee", frozenset())
    damage = f"{_FISTS.get(numbers.creature.size, '1')}{numbers.entered_modifier('str'):+}"
    return Weapon(name=_UNARMED, bonus=bonus, damage=damage, type="bludgeoning", tags=("natural",))


def _adjustment(numbers: Numbers, stat: str, against: frozenset[str]) -> int:
    """What effects and conditions add to an attack bonus that was entered as a total."""
    return total(numbers.shift("str" if stat == "melee" else "dex") + numbers.modifiers((stat, "attack"), against))


@chapter.step
class Swing(WeaponAttack, frozen=True, kw_only=True, tag="swing"):
    feet: int | None = None
    """How far off the target was. It may since have reacted by leaving."""
    then: tuple[object, ...] = ()
    """What the weapon carries. A touch is enough to deliver it."""

    def run(self, play: Play, scope: Scope) -> None:
        attacker, weapon = play.caster(scope), self.weapon
        if attacker is None or scope.caster is None or (play.rules.forbidding(attacker, "attack") and not play.forced):
            return
        target, ranged = play.subject(scope), weapon.range is not None
        feet = feet_between(attacker, target) or 0
        if self.feet not in (None, feet) and any(reach_problems(play, attacker, target, weapon, MAX_INCREMENTS, feet)):
            self.foiled(play, scope, scope)
            return
        numbers, manner = Numbers(play, scope.caster).facing(target), "ranged" if ranged else "melee"
        wielded = {f"with:{tag}".lower() for tag in (*weapon.tags, weapon.name)}
        against = play.rules.tags_of(target) | wielded | {manner}
        extra = numbers.total("damage", against) + (0 if ranged else total(numbers.shift("str")))
        # The wielder's nature is marked, so that an evil ogre's club does not pass for an evil weapon.
        wielder = {f"by:{tag}" for tag in play.rules.tags_of(attacker)}
        tags = (*weapon.tags, *sorted(wielder | lent_tags(play, scope.caster)))
        damage = Damage(
            amount=f"{weapon.damage}{extra:+}" if extra else weapon.damage,
            type=weapon.type or "physical",
            nonlethal=self.nonlethal,
            tags=tags,
            least=1,
        )
        roll = Attack(
            ranged=ranged,
            touch=weapon.touch,
            bonus=weapon.bonus + self.penalty + _adjustment(numbers, manner, against),
            threat=weapon.threat,
            critical=weapon.critical,
            tags=tags,
            hit=(damage, Landed(), *self.then),
            glance=self.then,
        )
        play.then([roll], scope.but(name=weapon.name))


@chapter.step
class Attack(Step, frozen=True, kw_only=True, tag="attack"):
    """An attack roll by the caster against the subject. On a critical hit, damage in `hit` is multiplied."""

    ranged: bool = False
    touch: bool = False
    bonus: Number | Annotated[str, word("amount")] | None = None
    """Left out, the caster's melee or ranged bonus."""
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    critical: Annotated[int, Meta(ge=1, le=10)] = 2
    tags: Words = ()
    hit: Steps = ()
    miss: Steps = ()
    glance: Steps = ()
    """Run instead of `miss` if it would have hit as a touch attack."""

    def binds(self) -> tuple[str, ...]:
        return ("attack_roll", "ranged")

    def needs(self) -> str:
        return "ac"

    def run(self, play: Play, scope: Scope) -> None:
        id, attacker = scope.subject or "", play.caster(scope)
        if scope.magic and attacker and "attack_announced" not in scope.values and play.state.waiting_for["attacked"]:
            play.signal("attacked", id, scope, other=scope.caster)
            play.then([Shot(attack=self)], scope)
            return
        attack = replace(self, bonus=self._bonus(play, scope))
        for rule in play.rules.attack_rules:
            attack = rule(play, scope, attack)
        attack._roll(play, scope)

    @property
    def _manner(self) -> str:
        return "ranged" if self.ranged else "melee"

    def _bonus(self, play: Play, scope: Scope) -> int:
        if self.bonus is not None:
            return play.roll(self.bonus, "attack bonus", scope)
        if scope.caster not in play.creatures:
            return 0
        target = play.subject(scope)
        against = play.rules.tags_of(target) | {"with:spell"}
        return Numbers(play, scope.caster).facing(target).total(self._manner, against)

    def _roll(self, play: Play, scope: Scope) -> None:
        id, target, attacker = scope.subject or "", play.subject(scope), play.caster(scope)
        bonus = self._bonus(play, scope)
        numbers, against = Numbers(play, id).facing(attacker), threat_tags(play, scope, self._manner, *self.tags)
        ambushed = attacker is not None and is_unseen(play, play.id_of(attacker), target)
        flat_footed = ambushed or has_trait(play, target, "no_dex")
        ac = total(numbers.armor_class(against, touch=self.touch, flat_footed=flat_footed))
        by = None if scope.secret or (target.concealed and attacker and not attacker.concealed) else attacker
        face, rolled = d20(play, bonus, "an attack", by)
        outcome = "hits" if _beats(face, rolled, ac) else "misses"
        if outcome == "hits" and _is_lost_in_cover(play, numbers.total("miss_chance", against), attacker, by):
            outcome = "narrowly misses"
        elif outcome == "hits" and face >= self.threat and self.critical > 1 and _has_vitals(play, target):
            outcome = "critically hits" if _beats(*d20(play, bonus, "confirming a critical hit", by), ac) else "hits"
        hit = outcome.endswith("hits")
        say = "[{actor}'s {source}|{source}|Something] {outcome} {creature}[ ({roll}, AC {ac})| ({roll})]."
        play.tell("attack", say, id, scope, actor=scope.caster, hit=hit, outcome=outcome, private={"ac": ac})
        times = self.critical if outcome == "critically hits" else 1
        steps = self.hit if hit else self.miss
        if self.glance and outcome == "misses":
            touch_ac = total(numbers.armor_class(against, touch=True, flat_footed=flat_footed))
            steps = self.glance if _beats(face, rolled, touch_ac) else steps
        play.then(steps, scope.but(times=times).knowing(attack_roll=rolled, ranged=int(self.ranged)))


@chapter.step
class Shot(CreatureRoutine, frozen=True, kw_only=True, tag="shot"):
    """A spell's attack, once those who were waiting for it have reacted."""

    interruptible: ClassVar[bool] = True

    attack: Attack

    def run(self, play: Play, scope: Scope) -> None:
        play.then([self.attack], scope.knowing(attack_announced=1))


def _beats(face: int, rolled: int, ac: int) -> bool:
    return face == 20 or (face > 1 and rolled >= ac)


def _is_lost_in_cover(play: Play, chance: int, attacker: Creature | None, by: Creature | None) -> bool:
    if attacker and "blinded" in attacker.conditions:
        chance = max(chance, 50)
    return chance > 0 and play.roll("1d100", "a miss chance", by=by) <= chance


def _has_vitals(play: Play, creature: Creature) -> bool:
    return variant(play).has_vitals(creature) and "critical" not in creature.immunities
