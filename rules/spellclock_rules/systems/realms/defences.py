"""What stands between a creature and harm: mitigation, resilience, regeneration, reflection, dampening."""

from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.records import Creature, Effect

from ...engine.chapter import Blow, Chapter
from ...engine.creatures.modifiers import total
from ...engine.creatures.wounds import mend
from ...engine.effects import end_effect
from ...engine.play import Play
from ...engine.step import Routine, Scope, Signal
from ...engine.steps.bodily import Damage
from ...engine.subjects import effects_on
from ...games.d20.checks import d20
from ...games.d20.numbers import Numbers
from .tables import grade_of

chapter = Chapter()

HANDLED = "reflection_settled"
"""In a scope's values: the spell has met any Reflect already, whole, so its damage does not meet it again."""

_WEAPON_ALIGNMENTS = {"chaotic": "chaos", "lawful": "law", "cold iron": "cold_iron"}


def tagged(play: Play, id: str, tag: str) -> dict[str, Effect]:
    """The effects with this tag that act on a creature, oldest first."""
    effects = play.effects
    if not any(tag in effects[other].tags for other in play.state.held_by[id]):
        return {}
    return {other: effect for other, effect in effects_on(play, id).items() if tag in effect.tags}


def dampening(play: Play, id: str) -> int:
    return total(Numbers(play, id).modifiers(("dampening",))) if id in play.state.held_by else 0


def is_out_of_phase(creature: Creature, attacker: Creature | None) -> bool:
    """What is on the Astral plane and what is on the Material do not touch, unless both are spirits."""
    if attacker is None or ("astral" in creature.subtypes) == ("astral" in attacker.subtypes):
        return False
    return "spirit" not in creature.subtypes or "spirit" not in attacker.subtypes


def reflection(play: Play, scope: Scope, roll: int) -> str | None:
    """`full` or `partial` if the subject turns this attack back. `roll` is the attacker's."""
    id = scope.subject or ""
    if scope.caster not in play.creatures or scope.caster == id:
        return None
    kind = "ranged" if scope.values.get("ranged") else "melee"
    if scope.magic:
        kind = "powers" if "power" in scope.magic.tags else "spells"
    in_area = scope.aim is not None and scope.aim.area is not None
    for effect in tagged(play, id, "realms:reflect").values():
        if kind not in effect.tags or (in_area and "areas" not in effect.tags):
            continue
        if "partial" in effect.tags:
            play.tell("reflected", "{creature} reflects half of [{source}|an attack].", id, scope)
            return "partial"
        turned = d20(play, Numbers(play, id).total("spellcraft"), "reflecting", play.creatures[id])[1] > roll
        outcome = "reflects" if turned else "fails to reflect"
        play.tell("reflected", "{creature} {outcome} [{source}|an attack][ ({roll})].", id, scope, outcome=outcome)
        if turned:
            return "full"
    return None


@chapter.damage_rule
def defend(play: Play, scope: Scope, creature: Creature, blow: Blow) -> Blow:
    id = scope.subject or ""
    if scope.caster and blow.type != "force" and is_out_of_phase(creature, play.caster(scope)):
        return blow.changed_to(0, "on another plane")
    if not any(play.effects[other].tags for other in play.state.held_by[id]):
        return blow
    if scope.caster and scope.effect is None and HANDLED not in scope.values:
        blow = _reflected(play, scope, blow)
    if best := _best_grade(play, id, "realms:mitigate", blow):
        blow = blow.changed_to(blow.amount * (10 - best) // 10, f"{10 * best}% mitigated")
    if best := _best_grade(play, id, "realms:resilience", blow):
        most = 35 - 5 * best
        blow = blow.changed_to(min(most, blow.amount), f"at most {most}")
    kinds = {_WEAPON_ALIGNMENTS.get(tag, tag) for tag in blow.tags}
    if any(kinds.isdisjoint(effect.tags) for effect in tagged(play, id, "realms:regeneration").values()):
        blow = replace(blow, nonlethal=True)
    return blow


def _best_grade(play: Play, id: str, tag: str, blow: Blow) -> int:
    spells = (effect.magic for effect in tagged(play, id, tag).values() if blow.type in effect.tags)
    return max((grade_of(magic.level) for magic in spells if magic), default=0)


def _reflected(play: Play, scope: Scope, blow: Blow) -> Blow:
    """Of a weapon, or of magic that is no design, only the damage is turned back."""
    roll = scope.values.get("attack_roll") or scope.values.get("casting_roll") or (scope.magic and scope.magic.dc) or 0
    share = reflection(play, scope, roll)
    if share is None:
        return blow
    back = blow.amount if share == "full" else blow.amount // 2
    if scope.magic or roll >= play.creatures[scope.caster or ""].stats["ac"]:
        damage = Damage(amount=back, type=blow.type, nonlethal=blow.nonlethal, tags=tuple(sorted(blow.tags)))
        play.then([damage], Scope(subject=scope.caster, name="a reflection", depth=scope.depth + 1))
    return blow.changed_to(blow.amount - back, "reflected")


@chapter.step
class Regenerate(Routine, frozen=True, kw_only=True, tag="realms_regenerate"):
    per_creature: ClassVar[bool] = True

    def idle(self, play: Play, creature: Creature) -> bool:
        return creature.health == "dead" or not creature.nonlethal

    def run(self, play: Play, scope: Scope) -> None:
        mend(play, scope, scope.subject or "", 0, scope.values["grade"])


@chapter.on("attacks", "targeted")
def break_concealment(play: Play, signal: Signal) -> None:
    """Attacking, or casting a hostile spell at someone else, gives a concealed creature away."""
    id = signal.creature
    if signal.on == "targeted":
        if signal.other in (None, id) or (signal.scope.magic and "harmless" in signal.scope.magic.tags):
            return
        id = signal.other or ""
    for other in tagged(play, id, "realms:fragile"):
        end_effect(play, other, "{source} is broken.")
