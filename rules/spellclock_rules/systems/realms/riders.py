"""What damage leaves behind: bleeding, age, and the walking dead."""

from collections.abc import Iterator
from typing import ClassVar

from spellclock_protocol.definitions import Profile, Reduction, Weapon, Workings
from spellclock_protocol.records import Creature
from spellclock_protocol.values import Amount, Area

from ...engine.chapter import Chapter, Nature
from ...engine.effect_state import EffectState
from ...engine.effects import end_effect, start_effect
from ...engine.play import Play, hit_dice
from ...engine.space.bodies import SIZES
from ...engine.step import Aim, CreatureRoutine, Scope, Signal
from ...engine.steps.bodily import Damage
from ...engine.words import spoken
from ...games.d20.numbers import modifier_of
from ...games.d20.terms import SIZE_MODIFIER, UNLIVING
from ...mechanics.summoning import Summon

chapter = Chapter()

# The skeleton template of the d20 SRD, from fine to colossal.
_BONE_ARMOR = (0, 0, 0, 1, 2, 2, 3, 6, 10)
_CLAWS = ("1", "1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6", "2d8")
_MOST_SKELETON_DICE = 20


@chapter.tag_rule
def proof_against(creature: Nature) -> Iterator[str]:
    for type in ("cold", "poison"):
        if type in creature.immunities:
            yield f"{type}proof"


class Bleeding(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "bleeding"

    amount: int


@chapter.step
class Bleedout(CreatureRoutine, frozen=True, kw_only=True, tag="realms_bleed"):
    """The spell's level in damage each round, until healed. Wounds do not add up; the worst bleeds."""

    def run(self, play: Play, scope: Scope) -> None:
        id, amount = scope.subject or "", scope.magic.level if scope.magic else 0
        open_wounds = Bleeding.everywhere(play, id)
        if amount <= max((wound.amount for wound in open_wounds.values()), default=0):
            return
        for other in open_wounds:
            end_effect(play, other, None)
        workings = Workings(
            text=f"{amount} damage each round, until healed.",
            each_round=(Damage(amount=amount),),
            every=play.rules.game.round_seconds,
        )
        Bleeding(amount=amount).store(play, start_effect(play, Scope(), "Bleedout", workings, id, None))


@chapter.on("healed", "dies")
def stop_bleeding(play: Play, signal: Signal) -> None:
    for id in Bleeding.everywhere(play, signal.creature):
        end_effect(play, id, "{source} stops[ on {creature}]." if signal.on == "healed" else None)


@chapter.step
class Tally(CreatureRoutine, frozen=True, kw_only=True, tag="realms_tally"):
    """Keep count of a harm for which d20 has no number."""

    of: str
    amount: Amount

    def run(self, play: Play, scope: Scope) -> None:
        if amount := play.roll(self.amount, self.of, scope):
            tally = play.subject(scope).memory.get(self.of, 0) + amount
            play.remember(scope.subject or "", **{self.of: tally})
            say = "{creature}: {what} +{amount}, now {tally}."
            play.tell("tally", say, scope.subject, audience="owner", what=spoken(self.of), amount=amount, tally=tally)


@chapter.step
class Animate(CreatureRoutine, frozen=True, kw_only=True, tag="realms_animate"):
    """One whom Necrotic damage has just slain rises as a skeleton, under the caster's command."""

    for_the_dead: ClassVar[bool] = True

    def run(self, play: Play, scope: Scope) -> None:
        corpse = play.subject(scope)
        boneless = corpse.type in (*UNLIVING, "elemental", "ooze", "plant") or corpse.concealed
        if corpse.health != "dead" or boneless or _racial_dice(corpse) > _MOST_SKELETON_DICE:
            return
        grave = Area(shape="squares", squares=(corpse.at,), map=corpse.map) if corpse.at else None
        rising = Scope(caster=scope.caster, name="Animated", aim=Aim(area=grave))
        play.then([Summon(creature=_skeleton(corpse))], rising)


def _racial_dice(corpse: Creature) -> int:
    return max(1, hit_dice(corpse) - sum(corpse.classes.values()))


def _skeleton(corpse: Creature) -> Profile:
    dice, size = _racial_dice(corpse), SIZES.index(corpse.size)
    strength, dexterity = corpse.abilities.get("str", 10), corpse.abilities.get("dex", 10) + 2
    nimble, strong, bulk = modifier_of(dexterity), modifier_of(strength), SIZE_MODIFIER[corpse.size]
    return Profile(
        name=f"Skeleton of {(corpse.alias or corpse.name)[:80]}",
        hp=13 * dice // 2,
        hit_dice=dice,
        size=corpse.size,
        type="undead",
        alignment="NE",
        abilities={"str": strength, "dex": dexterity, "con": 0, "int": 0, "wis": 10, "cha": 1},
        ac=10 + nimble + bulk + _BONE_ARMOR[size],
        saves={"fort": dice // 3, "ref": dice // 3 + nimble, "will": dice // 2 + 2},
        init=nimble + 4,
        base_attack=dice // 2,
        speed=corpse.speed,
        attacks=(
            Weapon(name="claw", bonus=dice // 2 + strong + bulk, damage=f"{_CLAWS[size]}{strong:+}", type="slashing"),
        ),
        immunities=("cold", "poison"),
        dr=(Reduction(value=5, bypass=("bludgeoning",)),),
    )
