"""What a Spellcraft check finds. It never names a creature that its maker cannot see."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from spellclock_protocol.records import Creature
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.effect_state import EffectState
from spellclock_rules.engine.play import Play, hit_dice
from spellclock_rules.engine.space.bodies import offstage
from spellclock_rules.engine.step import Aim, Routine, Scope
from spellclock_rules.engine.steps.flow import Ask
from spellclock_rules.engine.words import span
from spellclock_rules.games.d20.checks import d20

from ...caster import Caster
from ...terms import ALIGNMENTS, ELEMENTS, creature_tag
from .antimagic import veil
from .auras import Aura, auras_in, identified, makeup, notation, note_identified
from .checks import TABLES, WELL_MADE, skill_bonus, tell_check
from .strengths import MAGIC, infused, is_mask, shift_on, shifted, summary

chapter = Chapter()

AURAS = (*ALIGNMENTS, *ELEMENTS)


def _shows(play: Play, spell: Aura) -> bool:
    effects = [play.effects[id] for id in spell.effects]
    steps = shift_on(play, effects[0].target, MAGIC)
    return not any(map(is_mask, effects)) and shifted(makeup(spell.magic).mp, steps) is not None


class Findings(EffectState, frozen=True, kw_only=True):
    key: ClassVar[str] = "findings"

    told: tuple[str, ...] = ()


@chapter.step
class Study(Routine, frozen=True, kw_only=True, tag="eom_study"):
    """One Spellcraft check. Only what is new is told. With no uses, the GM says what it yields."""

    restless: ClassVar[bool] = True
    mp: int
    dc: int = 0
    uses: tuple[str, ...] = ()
    aura: str = ""

    def run(self, play: Play, scope: Scope) -> None:
        id, effect, aim = scope.caster, scope.effect or "", scope.aim or Aim()
        if id is None or id not in play.creatures or (self.uses and effect not in play.effects):
            return
        bonus = skill_bonus(play, id, "spellcraft", self.mp) + self.mp
        rolled = d20(play, bonus, "a Spellcraft check", play.creatures[id])[1]
        if not self.uses:
            say = "{creature} rolls {total} on a Spellcraft check ({roll})."
            play.tell("skill_check", say, id, audience="owner", total=rolled)
            play.then([Ask(text=f"Say what a Spellcraft check of {rolled} yields.")], scope)
            return
        veiled = veil(play, "Spellcraft", [one for one in aim.targets if one != id], direct=aim.area is None)
        tell_check(play, scope, id, "Spellcraft", rolled, self.dc + veiled)
        creatures = [play.creatures[one] for one in aim.targets if not offstage(play.creatures[one])]
        spells = [aura for aura in auras_in(play, aim) if effect not in aura.effects and _shows(play, aura)]
        found = tuple(self._findings(_Scene(play, play.creatures[id], creatures, spells), rolled - veiled))
        told = (Findings.of(play.effects[effect]) or Findings()).told
        for finding in found:
            if finding not in told:
                play.tell("sensed", "{creature} senses: {finding}", id, scope, audience="owner", finding=finding)
        if found and found != told:
            Findings(told=found).store(play, effect)

    def _findings(self, scene: "_Scene", rolled: int) -> Iterator[str]:
        if (margin := rolled - TABLES.spellcraft["detect_magic"].dc) >= 0:
            yield from scene.detect_magic(margin)
        if (margin := rolled - self.dc) < 0:
            return
        if "detect_aura" in self.uses:
            yield summary(self.aura, scene.strengths(self.aura), margin)
        if "identify" in self.uses:
            yield from scene.identify(margin)
        if "scan_auras" in self.uses:
            yield from scene.scan_auras(margin)
        if "scan_magic" in self.uses and margin:
            for spell in scene.spells:
                if (mp := makeup(spell.magic).mp) <= margin:
                    yield scene.reveal(spell, margin - mp)


@dataclass
class _Scene:
    play: Play
    reader: Creature
    creatures: list[Creature]
    spells: list[Aura]

    def detect_magic(self, margin: int) -> Iterator[str]:
        yield summary(MAGIC, self.strengths(MAGIC), margin)
        if margin >= WELL_MADE:
            yield from (f"{self._name(one)} has magic of its own." for one in self._casters())

    def scan_auras(self, margin: int) -> Iterator[str]:
        strengths = [(aura, strength) for aura in AURAS for strength in self.strengths(aura)]
        yield f"There are {'' if strengths else 'no '}auras of alignment or element."
        if read := [f"{aura} {strength}" for aura, strength in strengths if margin and strength <= margin]:
            yield f"Auras, in MP or Hit Dice: {', '.join(read)}."

    def identify(self, margin: int) -> Iterator[str]:
        """One more spell; and when there is none left, a caster's level."""
        effects = self.play.effects
        if unknown := [spell for spell in self.spells if not identified(effects[spell.effects[0]], self.reader.key)]:
            yield self.reveal(unknown[0], margin)
            return
        for one in self._casters()[:1]:
            yield f"{self._name(one)} has caster level {Caster(one).level or hit_dice(one)}."

    def reveal(self, spell: Aura, margin: int) -> str:
        play = self.play
        note_identified(play, spell.effects, self.reader.key)
        effect = play.effects[spell.effects[0]]
        facts = [f"{spell.name} ({notation(spell.magic)})"]
        if (target := play.creatures.get(effect.target or "")) and not target.concealed:
            facts.append(f"on {self._name(target)}")
        facts.append("without end" if effect.ends is None else f"lasting {span(effect.ends - effect.began)} in all")
        if margin >= WELL_MADE and (caster := play.creatures.get(effect.caster or "")):
            facts.append(f"cast by {'someone unseen' if caster.concealed else self._name(caster)}")
        return f"{', '.join(facts)}."

    def strengths(self, kind: str) -> list[int]:
        """Of each aura of this kind, as it seems."""
        play, tag = self.play, creature_tag(kind)
        borne: dict[str | None, list[int]] = {play.id_of(one): [] for one in self.creatures}
        for spell in self.spells:
            effects = [play.effects[id] for id in spell.effects]
            if kind == MAGIC or {tag, f"of:{kind}"}.intersection(spell.magic.tags):
                borne.setdefault(effects[0].target, []).append(infused(effects, kind) or makeup(spell.magic).mp)
        for one in self.creatures:
            if one is not self.reader and tag in play.rules.tags_of(one):
                borne[play.id_of(one)].append(hit_dice(one))
        seeming: list[int | None] = []
        for id, strengths in borne.items():
            steps = shift_on(play, id, kind)
            seeming += [shifted(strength, steps) for strength in strengths] or [shifted(None, steps)]
        return [strength for strength in seeming if strength is not None]

    def _casters(self) -> list[Creature]:
        return [one for one in self.creatures if (one.pools or one.spells) and not one.concealed and one != self.reader]

    def _name(self, creature: Creature) -> str:
        return creature.name if creature.seat_key == self.reader.seat_key else creature.alias or creature.name
