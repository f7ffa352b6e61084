"""Attacks. A weapon's `bonus` is the skill level with it, and its `range` the farthest it carries."""

from bisect import bisect_left

from spellclock_protocol.commands.creatures import CreatureAttack
from spellclock_protocol.definitions import Weapon
from spellclock_protocol.records import Creature

from ...engine.access.rights import own
from ...engine.chapter import Chapter, Result
from ...engine.combat.attack_result import attack_result
from ...engine.combat.attacking import Landed, WeaponAttack, announce_attack, check_attack, choose_weapon
from ...engine.creatures.modifiers import total
from ...engine.play import Play
from ...engine.step import Scope
from ...engine.steps.bodily import Damage
from .defenses import ActiveDefense
from .numbers import FEET_IN_A_YARD, Numbers, attribute_of
from .success import roll_against

chapter = Chapter()

_RANGE_STEPS = [yards * scale for scale in (1, 10, 100, 1000, 10_000) for yards in (2, 3, 4.5, 7, 10, 15)]


def range_penalty(feet: int) -> int:
    """The speed and range table: nothing up to 2 yards, and -6 for each tenfold distance."""
    return -bisect_left(_RANGE_STEPS, feet / FEET_IN_A_YARD)


def punch(st: int) -> str:
    """Thrust damage, less 2."""
    steps = (min(st, 100) - 13) // 2
    dice = max(1, (steps + 5) // 4)
    return f"{dice}d6{steps - 4 * (dice - 1) - 2:+}"


def _fist(attacker: Creature) -> Weapon:
    skill = attacker.skills.get("brawling", attribute_of(attacker, "dx"))
    return Weapon(name="punch", bonus=skill, damage=punch(attacker.stats["st"]))


@chapter.command(CreatureAttack, deed=True)
def attack(play: Play, command: CreatureAttack) -> Result:
    attacker = own(play, command.creature)
    weapon = choose_weapon(play, attacker, command.weapon, lambda: _fist(attacker))
    feet = check_attack(play, command, weapon, action="standard")
    scope = announce_attack(play, command.creature, command.target)
    roll = AttackRoll(weapon=weapon, penalty=range_penalty(feet) if weapon.range else 0, nonlethal=command.nonlethal)
    play.then([roll], scope.but(name=weapon.name))
    return attack_result(play, command, weapon)


@chapter.step
class AttackRoll(WeaponAttack, frozen=True, kw_only=True, tag="attack_roll"):
    def run(self, play: Play, scope: Scope) -> None:
        attacker, weapon = play.caster(scope), self.weapon
        if attacker is None or (play.rules.forbidding(attacker, "attack") and not play.forced):
            return
        numbers, ranged = Numbers(play, scope.caster or ""), weapon.range is not None
        against = play.rules.tags_of(play.subject(scope)) | {"ranged" if ranged else "melee"}
        changes = total(numbers.shift("dx", against) + numbers.modifiers(("attack", "skills"), against))
        outcome = roll_against(play, weapon.bonus + self.penalty + changes, "an attack", attacker)
        verdict = f"{'critically ' if outcome.critical else ''}{'strikes at' if outcome.success else 'misses'}"
        say = "[{actor}'s {source}|Something] {outcome} {creature}[ ({roll}, needing {level})| ({roll})]."
        facts = {"level": outcome.level}
        may_defend = outcome.success and not outcome.critical and play.subject(scope).health != "dead"
        lands = None if may_defend else outcome.success
        play.tell("attack", say, scope.subject, scope, actor=scope.caster, outcome=verdict, hit=lands, secret=facts)
        if outcome.success:
            hit = (self._damage(numbers.total("damage", against)), Landed())
            play.then(hit if outcome.critical else [ActiveDefense(ranged=ranged, fail=hit)], scope)

    def _damage(self, extra: int) -> Damage:
        weapon = self.weapon
        return Damage(
            amount=f"{weapon.damage}{extra:+}" if extra else weapon.damage,
            type=weapon.type or "crushing",
            nonlethal=self.nonlethal,
            tags=weapon.tags,
            least=1 if weapon.type in ("cutting", "impaling") else 0,
        )
