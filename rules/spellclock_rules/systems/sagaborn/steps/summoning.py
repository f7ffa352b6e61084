"""Creatures made of mana, and sending creatures back to the Navirim."""

from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from spellclock_protocol.commands.effects import PromptAnswer
from spellclock_protocol.definitions import Profile, Weapon
from spellclock_protocol.values import Amount, Duration, Name
from spellclock_rules.engine.chapter import Chapter, Option
from spellclock_rules.engine.combat.fights import withdraw
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.running.prompts import ask
from spellclock_rules.engine.step import Scope, Step
from spellclock_rules.engine.steps.spatial import Summon, Vanish
from spellclock_rules.engine.vocabulary import read_checked

from ..tables import TABLES, Summoned

chapter = Chapter()

FOURTH = "summon_creature_iv"
FOURTH_HP = 22
_ASKED = ("ac", "init", "attack", "damage_dice", "damage_sides", "damage_bonus", "hit_dice")

chapter.options[FOURTH] = Option(
    {}, Summoned, "Summon Creature IV's hp, ac, init, attack, damage and hit_dice. Left empty, the GM is asked once."
)


@chapter.step
class SummonCreature(Step, frozen=True, kw_only=True, tag="saga_summon"):
    """Summon the creature of one row of SagaBorn's table."""

    per_creature: ClassVar[bool] = False

    row: Annotated[int, Meta(ge=1, le=4)]
    form: Name
    duration: Duration

    def run(self, play: Play, scope: Scope) -> None:
        if self.row not in TABLES.summoned and not play.option(FOURTH):
            question = f"The book gives Summon Creature IV {FOURTH_HP} hit points and no more. What is the rest?"
            ask(play, self, scope, "ruling", question, blocking=False, numbers=_ASKED)
            return
        row = TABLES.summoned.get(self.row) or msgspec.convert(play.option(FOURTH), Summoned)
        creature = Profile(
            name=f"Summoned {self.form}",
            type="elemental" if self.form == "elemental" else "outsider",
            subtypes=("summoned",),
            hp=row.hp,
            ac=row.ac,
            init=row.init,
            hit_dice=row.hit_dice,
            attacks=tuple(
                Weapon(name=name, bonus=row.attack, damage=row.damage, tags=("natural",))
                for name in ("first attack", "second attack")
            ),
        )
        play.then([Summon(creature=creature, duration=self.duration)], scope)

    def answered(self, play: Play, scope: Scope, answer: PromptAnswer | None) -> None:
        if answer is None:
            return
        given = dict(answer.numbers)
        damage = f"{given.pop('damage_dice')}d{given.pop('damage_sides')}{given.pop('damage_bonus'):+}"
        row = given | {"hp": FOURTH_HP, "damage": damage}
        read_checked(play.rules, row, Summoned, "numbers")
        play.change_only("table", options=play.state.table.options | {FOURTH: row})
        play.then([self], scope)


@chapter.step
class Conjure(Step, frozen=True, kw_only=True, tag="saga_conjure"):
    """Summon a creature whose hit points and speed grow with its caster."""

    per_creature: ClassVar[bool] = False

    creature: Profile
    hp: Amount
    speed: Amount
    duration: Duration

    def run(self, play: Play, scope: Scope) -> None:
        hp, speed = (max(1, play.roll(amount, self.creature.name, scope)) for amount in (self.hp, self.speed))
        play.then([Summon(creature=replace(self.creature, hp=hp, speed=speed), duration=self.duration)], scope)


@chapter.step
class Banish(Step, frozen=True, kw_only=True, tag="saga_banish"):
    """Send the subject away. A summoned creature is gone; any other leaves the map and the fight, hidden."""

    def run(self, play: Play, scope: Scope) -> None:
        id, creature = scope.subject or "", play.subject(scope)
        if "anchored" in creature.conditions:
            play.tell("unaffected", "{creature} is anchored to this world.", id)
        elif "summoned" in creature.subtypes:
            play.then([Vanish(creature=id)])
        else:
            play.tell("banished", "{creature} is sent back to the Navirim.", id)
            if creature.turn:
                withdraw(play, id)
            play.change(id, at=None, hidden=True)
