"""What Detect Evil and Shocking Grasp need beyond the general steps."""

from bisect import bisect_right

from msgspec.structs import replace

from spellclock_protocol.events import Audience

from ...engine.chapter import Chapter
from ...engine.play import Play, hit_dice
from ...engine.ruleset import any_tag
from ...engine.step import Scope, Step
from ...games.d20.attacks import Attack
from .ravaging import Taint

chapter = Chapter()

_STRENGTHS = (None, "faint", "moderate", "strong", "overwhelming")
_AURA_FROM = {"cleric": (1, 2, 5, 11), "outsider": (1, 2, 5, 11), "undead": (1, 3, 9, 21), "other": (5, 11, 26, 51)}
"""The levels or Hit Dice at which an evil aura reaches each strength."""


@chapter.step
class SenseEvil(Step, frozen=True, kw_only=True, tag="sense_evil"):
    """Waystone: tell the caster how strong the subject's aura of evil is, and whether it has ravaged within a day."""

    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        marks = [taint.cleric for taint in Taint.everywhere(play, id).values()]
        ranks = [bisect_right(_AURA_FROM["cleric"], level) for level in marks]
        if "evil" in play.rules.tags_of(creature):
            ranks.append(bisect_right(_AURA_FROM.get(creature.type or "", _AURA_FROM["other"]), hit_dice(creature)))
            ranks.append(bisect_right(_AURA_FROM["cleric"], creature.classes.get("cleric", 0)))
        if (strength := _STRENGTHS[max(ranks, default=0)]) and scope.caster in play.creatures:
            say = "{creature} senses evil in {actor}: {strength}[, with {mark}]."
            mark = "the mark of ravaging" if marks else None
            audience: Audience = "gm" if creature.concealed else "owner"
            play.tell("evil_sensed", say, scope.caster, actor=id, audience=audience, strength=strength, mark=mark)


@chapter.attack_rule
def leap_to_metal(play: Play, scope: Scope, attack: Attack) -> Attack:
    """Shocking Grasp has +3 against metal. Its versions for other energies do not."""
    if "jolt" not in attack.tags or scope.magic is None or "electricity" not in scope.magic.tags:
        return attack
    metal = any_tag(("metal", "metal_armor"), play.rules.tags_of(play.subject(scope)))
    return replace(attack, bonus=int(attack.bonus or 0) + 3) if metal else attack
