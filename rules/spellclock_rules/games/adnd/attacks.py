"""Attack rolls: a d20 that must reach THAC0 less the target's Armor Class."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.commands.creatures import CreatureAttack
from spellclock_protocol.definitions import Weapon, Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Plain, Steps, Words

from ...engine.access.rights import own
from ...engine.chapter import Chapter, Result
from ...engine.combat.attack_result import attack_result
from ...engine.combat.attacking import Landed, check_attack, choose_weapon, lent_tags, reach_problems, threat_tags
from ...engine.effects import start_effect
from ...engine.play import Play
from ...engine.space.bodies import feet_between
from ...engine.spell import spelling
from ...engine.step import CreatureRoutine, Scope, Step, Task
from ...engine.steps.bodily import Damage
from .checks import Bonus
from .initiative import apparent_count, later_place, speed_factor
from .numbers import Figures, traits_of

chapter = Chapter()

RANGE_PENALTIES = (0, -2, -5)
"""At short, medium and long range. A weapon's `range` is its short range, and each band is as long."""
FLAT_OF_THE_BLADE = -4
FISTS = Weapon(name="punch", bonus=0, damage="1d2", type="bludgeoning", tags=("natural",))


def wielding(name: str) -> str:
    """The tag that an attacker's own modifiers see for the weapon in hand."""
    return f"with:{spelling(name).replace('+', ' ')}"


@chapter.command(CreatureAttack, deed=True)
def attack(play: Play, command: CreatureAttack) -> Result:
    id = command.creature
    attacker = own(play, id)
    weapon = choose_weapon(play, attacker, command.weapon, lambda: FISTS)
    check_attack(play, command, weapon, len(RANGE_PENALTIES))
    strike = Assault(target=command.target, weapon=weapon, nonlethal=command.nonlethal, checked=not play.forced)
    scope = Scope(subject=id, caster=id)
    if place := later_place(play, id, speed_factor(attacker, weapon)):
        start_effect(play, scope, weapon.name, Workings(on_expire=(strike,)), id, 0, kind="readied", place=place)
        say = "{creature} readies {weapon}, to strike [on count {count}|later in the round]."
        shown = {"count": apparent_count(attacker, place)}
        play.tell("attack_begun", say, id, weapon=weapon.name, private=shown, secret={"count": place[0]})
        return {"attacks": [], "pending": True}
    play.then([strike], scope)
    return attack_result(play, command, weapon)


@chapter.step
class Assault(CreatureRoutine, frozen=True, kw_only=True, tag="assault"):
    """A weapon attack's count has come. Those who wait for it react before it is rolled."""

    target: str
    weapon: Weapon
    nonlethal: bool = False
    checked: bool = True

    def run(self, play: Play, scope: Scope) -> None:
        id, attacker, target = scope.subject or "", play.subject(scope), play.creatures.get(self.target)
        if target is None or (self.checked and self._is_prevented(play, attacker, target)):
            play.tell("attack_foiled", "{creature}'s attack comes to nothing.", id)
            return
        scope = Scope(subject=self.target, caster=id, depth=scope.depth)
        play.signal("attacks", id, scope, other=self.target)
        play.signal("attacked", self.target, scope, other=id)
        play.then([self._roll(play, id, target)], scope.but(name=self.weapon.name))

    def _is_prevented(self, play: Play, attacker: Creature, target: Creature) -> bool:
        feet = feet_between(attacker, target) or 0
        problems = reach_problems(play, attacker, target, self.weapon, len(RANGE_PENALTIES), feet)
        return bool(play.rules.forbidding(attacker, "attack")) or any(problems)

    def _roll(self, play: Play, id: str, target: Creature) -> "Attack":
        attacker, weapon = play.creatures[id], self.weapon
        tags = (
            *(*weapon.tags, wielding(weapon.name), "missile" if weapon.range else "melee"),
            *sorted(lent_tags(play, id)),
            *(f"by:{tag}" for tag in sorted(play.rules.tags_of(attacker))),
        )
        bonus = weapon.bonus + (FLAT_OF_THE_BLADE if self.nonlethal and weapon != FISTS else 0)
        if weapon.range:
            band = max(0, (feet_between(attacker, target) or 0) - 1) // weapon.range
            bonus += RANGE_PENALTIES[min(band, len(RANGE_PENALTIES) - 1)]
        extra = Figures(play, id).total("damage", play.rules.tags_of(target))
        damage = Damage(amount=weapon.damage, type=weapon.type or "physical", tags=tags, least=1)
        if extra:
            damage = replace(damage, amount=f"{weapon.damage}{extra:+}")
        hit = (replace(damage, nonlethal=self.nonlethal or weapon == FISTS), Landed())
        return Attack(ranged=weapon.range is not None, bonus=bonus, tags=tags, hit=hit)


@chapter.step
class Attack(Step, frozen=True, kw_only=True, tag="attack"):
    """An attack roll by the caster against the subject. A 20 always hits, and a 1 always misses."""

    for_the_dead: ClassVar[bool] = True
    interruptible: ClassVar[bool] = True

    ranged: bool = False
    thac0: Bonus | None = None
    """Left out, the caster's."""
    bonus: Bonus = 0
    tags: Words = ()
    hit: Steps = ()
    miss: Steps = ()

    def needs(self) -> str:
        return "ac"

    def missile_tags(self) -> tuple[str, ...] | None:
        return self.tags if "missile" in self.tags else None

    def run(self, play: Play, scope: Scope) -> None:
        id, target, attacker = scope.subject or "", play.subject(scope), play.caster(scope)
        ac = Figures(play, id).total("ac", threat_tags(play, scope, "ranged" if self.ranged else "melee", *self.tags))
        bonus = max(-1000, min(1000, play.roll(self.bonus, "attack bonus", scope)))
        thac0 = self._thac0(play, scope)
        if not self.ranged and "helpless" in traits_of(play, target):
            hit = True
        else:
            by = None if scope.secret or (target.concealed and attacker and not attacker.concealed) else attacker
            rolled = play.roll(f"1d20{bonus:+}" if bonus else "1d20", "an attack", by=by)
            hit = rolled - bonus == 20 or (rolled - bonus > 1 and rolled >= thac0 - ac)
        say = "[{actor}'s {source}|{source}|Something] {outcome} {creature}"
        say += "[ ({roll}, THAC0 {thac0}, AC {ac})| ({roll})]."
        facts: Plain = {"hit": hit, "outcome": "hits" if hit else "misses"}
        play.tell("attack", say, id, scope, actor=scope.caster, private={"ac": ac}, secret={"thac0": thac0}, **facts)
        play.then(self.hit if hit else self.miss, scope)

    def _thac0(self, play: Play, scope: Scope) -> int:
        if scope.caster is None or scope.caster not in play.creatures:
            return play.roll(20 if self.thac0 is None else self.thac0, "THAC0", scope)
        figures = Figures(play, scope.caster)
        against = play.rules.tags_of(play.subject(scope)).union(self.tags, ["spell"] if scope.magic else [])
        if self.thac0 is None:
            return figures.total("thac0", against)
        return play.roll(self.thac0, "THAC0", scope) - figures.total("attack", against)

    def foiled(self, play: Play, scope: Scope, by: Scope) -> Task | None:
        say = "[{source}|Something] turns [{actor}'s|an] attack from {creature}."
        play.tell("attack_foiled", say, scope.subject, by, actor=scope.caster)
        return None
