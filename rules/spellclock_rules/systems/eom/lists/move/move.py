"""Pricing and compiling Move."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from spellclock_protocol.values import Modifier
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.data import load
from spellclock_rules.engine.game import ConditionRule
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.spell import Spell
from spellclock_rules.engine.step import Routine, Scope
from spellclock_rules.engine.steps.lasting import StartEffect
from spellclock_rules.engine.words import span, spoken
from spellclock_rules.mechanics.consent import is_willing

from ...consent import keep, with_consent
from ...delivery import Manner
from ...draft import Draft
from ...list_type import ListType, Part
from ...unleashing import lasting, lasting_unless_resisted, resisted
from . import absence, force, hindering, phasing, purchases, spirits, teleporting
from .purchases import FASTER, OFFERS, SLOWER, TELEPORT, Motion, grip, modes, skip_seconds

chapter = Chapter(*(one.chapter for one in (absence, force, hindering, phasing, spirits, teleporting)))


class Move(ListType[Motion]):
    action = "Move"
    buys = Motion
    chapter = chapter
    conditions = load(__package__, "conditions.toml", dict[str, ConditionRule])

    def offers(self, subject: str, purchase: str) -> bool:
        return purchase in OFFERS[subject]

    def harmless(self, parts: Sequence[Part[Motion]]) -> bool:
        return not any(part.subject == "death" or part.buys.spirit == "possession" for part in parts)

    def price(self, part: Part[Motion], draft: Draft) -> Iterator[tuple[str, int]]:
        buys = part.buys
        yield from ((spoken(name), mode.mp) for name, mode in modes(part.subject, buys))
        yield f"-{SLOWER[buys.slow]} ft of speed", buys.slow
        yield buys.hold or "", purchases.HOLD[buys.hold]
        yield f"+{FASTER[buys.speed]} ft of speed", buys.speed
        yield f"Strength {grip(buys.strength)[0]}", buys.strength
        yield buys.spirit, purchases.SPIRIT[buys.spirit]
        yield f"skip {span(skip_seconds(buys.skip), 6)}", buys.skip
        if part.subject == "space":
            yield f"teleport, {spoken(buys.teleport)}", TELEPORT[buys.teleport][0]
            yield "precise", purchases.PRECISE_MP * buys.precise
            yield "at will", purchases.AT_WILL_MP * buys.at_will

    def describe(self, part: Part[Motion], draft: Draft) -> str:
        buys, (strength, size) = part.buys, grip(part.buys.strength)
        held = "cannot move or be moved" if buys.hold == "anchor" else "cannot move"
        often = "at will" if buys.at_will else "once"
        return {
            "death": f"Its subject {held if buys.hold else f'loses {SLOWER[buys.slow]} ft of speed, down to 10 ft'}.",
            "fire": f"It adds {FASTER[buys.speed]} ft of speed.",
            "force": f"Its caster shoves with Strength {strength}, and moves things up to {size}.",
            "life": f"It frees the spirit ({buys.spirit}).",
            "space": f"Its subject may teleport {often} ({spoken(buys.teleport)}{', precisely' * buys.precise}).",
            "time": f"Its subject may once skip up to {span(skip_seconds(buys.skip), 6)}.",
        }.get(part.subject) or f"It gives {' and '.join(spoken(name) for name, _ in modes(part.subject, buys))}."

    def steps(self, parts: Sequence[Part[Motion]], draft: Draft) -> Iterator[object]:
        bought = {part.subject: part.buys for part in parts}
        steered, unwilling = "force" in bought, draft.options(Manner).unwilling
        if gift := self._gift(parts):
            if steered and "air" in bought:
                yield with_consent("will", unwilling, (lasting(draft, on="each", **gift),))
            else:
                yield lasting_unless_resisted(draft, "will", harmless=True, **gift)
        if buys := bought.get("death"):
            held = ({"still": "stilled", "anchor": "anchored"}[buys.hold],) if buys.hold else ()
            yield lasting_unless_resisted(draft, "will", **hindering.hampering(SLOWER[buys.slow], 10, *held))
        for power in _powers(bought):
            effect = (lasting(draft, on="each", then=(power,)),)
            yield (
                with_consent("will", unwilling, effect) if steered else resisted(draft, "will", effect, harmless=True)
            )
        if buys := bought.get("life"):
            spirit = keep(spirits.Spirit(freedom=buys.spirit, feet=draft.plan.feet))
            effect = (lasting(draft, on="each", then=(spirit,)),)
            possesses = buys.spirit == "possession"
            yield (
                Loosen(effect=effect[0], unwilling=unwilling)
                if possesses
                else resisted(draft, "will", effect, harmless=True)
            )
        if buys := bought.get("force"):
            strength, largest = grip(buys.strength)
            yield lasting(draft, on="caster", then=(keep(force.Grip(strength=strength, largest=largest)),))

    def finish(self, parts: Sequence[Part[Motion]], draft: Draft, spell: Spell) -> Spell:
        if not any(part.subject == "force" for part in parts):
            return spell
        alone = len(draft.parts) == 1
        return replace(
            spell, values=spell.values | {force.REACH: draft.plan.feet}, may_go_unaimed=alone or spell.may_go_unaimed
        )

    def _gift(self, parts: Sequence[Part[Motion]]) -> dict[str, object]:
        """The workings of the speeds and ways of moving, if there are any."""
        ways = [(name, mode) for part in parts for name, mode in modes(part.subject, part.buys)]
        faster = [
            Modifier(stat="speed", value=FASTER[part.buys.speed], type="enhancement")
            for part in parts
            if part.subject == "fire"
        ]
        if not (ways or faster):
            return {}
        return {
            "conditions": tuple(mode.condition for _, mode in ways),
            "modifiers": tuple(faster),
            "text": ", ".join(spoken(name) for name, _ in ways).capitalize() or None,
            "then": (keep(force.Gift(airborne=any(part.subject == "air" for part in parts))),),
        }


def _powers(bought: dict[str, Motion]) -> Iterator[object]:
    steered = "force" in bought
    if buys := bought.get("space"):
        teleport = teleporting.Teleport(
            feet=TELEPORT[buys.teleport][1],
            interplanar=buys.teleport == "interplanar",
            precise=buys.precise,
            at_will=buys.at_will,
            steered=steered,
        )
        yield keep(teleport)
    if buys := bought.get("time"):
        yield keep(absence.Hop(seconds=skip_seconds(buys.skip), steered=steered))


@chapter.step
class Loosen(Routine, frozen=True, kw_only=True, tag="spirit_loosen"):
    """Possession frees a friend's spirit. Cast at anyone else, the caster's own tries for that body."""

    per_creature: ClassVar[bool] = True
    effect: StartEffect
    unwilling: tuple[str, ...] = ()

    def run(self, play: Play, scope: Scope) -> None:
        if is_willing(play, play.caster(scope), play.subject(scope), self.unwilling, hostile=True):
            play.then([self.effect], scope)
        elif scope.aim and len(scope.aim.targets) == 1:
            then = (*self.effect.then, spirits.Assail(host=scope.subject or ""))
            play.then([replace(self.effect, on="caster", then=then)], scope)
