"""Pricing and compiling Move."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from spellclock_protocol.values import Modifier
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.data import load
from spellclock_rules.engine.game import ConditionRule
from spellclock_rules.engine.spell import Spell
from spellclock_rules.engine.words import span, spoken

from ...consent import with_consent
from ...draft import Draft
from ...list_type import ListType, Part
from ...unleashing import lasting, lasting_unless_resisted, resisted
from . import absence, force, hindering, phasing, spirits, teleporting
from .purchases import AT_WILL_MP, PRECISE_MP, TABLES, Motion, grip, modes, skip_seconds


class Move(ListType[Motion]):
    action = "Move"
    buys = Motion
    chapter = Chapter(*(one.chapter for one in (absence, force, hindering, phasing, spirits, teleporting)))
    conditions = load(__package__, "conditions.toml", dict[str, ConditionRule])
    sold_by = TABLES.sold_by

    def harmless(self, parts: Sequence[Part[Motion]]) -> bool:
        return not any(part.subject == "death" or part.buys.spirit == "possession" for part in parts)

    def price(self, part: Part[Motion], draft: Draft) -> Iterator[tuple[str, int]]:
        buys = part.buys
        yield from ((mode.name, mode.mp) for mode in modes(part.subject, buys))
        yield f"-{TABLES.slower[buys.slow]} ft of speed", buys.slow
        if buys.hold:
            yield buys.hold, TABLES.holds[buys.hold].mp
        yield f"+{TABLES.faster[buys.speed]} ft of speed", buys.speed
        yield f"Strength {grip(buys.strength)[0]}", buys.strength
        yield buys.spirit, TABLES.spirit_mp[buys.spirit]
        yield f"skip {span(skip_seconds(buys.skip), 6)}", buys.skip
        if part.subject == "space":
            yield f"teleport, {spoken(buys.teleport)}", TABLES.teleports[buys.teleport].mp
            yield "precise", PRECISE_MP * buys.precise
            yield "at will", AT_WILL_MP * buys.at_will

    def describe(self, part: Part[Motion], draft: Draft) -> str:
        buys, (strength, size) = part.buys, grip(part.buys.strength)
        held = {"still": "cannot move", "anchor": "cannot move or be moved"}.get(buys.hold or "")
        often = "at will" if buys.at_will else "once"
        return {
            "death": f"Its subject {held or f'loses {TABLES.slower[buys.slow]} ft of speed, down to 10 ft'}.",
            "fire": f"It adds {TABLES.faster[buys.speed]} ft of speed.",
            "force": f"Its caster shoves with Strength {strength}, and moves things up to {size}.",
            "life": f"It frees the spirit ({buys.spirit}).",
            "space": f"Its subject may teleport {often} ({spoken(buys.teleport)}{', precisely' * buys.precise}).",
            "time": f"Its subject may once skip up to {span(skip_seconds(buys.skip), 6)}.",
        }.get(part.subject) or f"It gives {' and '.join(mode.name for mode in modes(part.subject, buys))}."

    def steps(self, parts: Sequence[Part[Motion]], draft: Draft) -> Iterator[object]:
        bought = {part.subject: part.buys for part in parts}
        steered, gift = "force" in bought, _gift(bought)
        if steered and "air" in bought:
            yield _granted(draft, steered, **gift)
        elif gift:
            yield lasting_unless_resisted(draft, "will", harmless=True, **gift)
        if buys := bought.get("death"):
            held = (TABLES.holds[buys.hold].condition,) if buys.hold else ()
            yield lasting_unless_resisted(draft, "will", **hindering.hampering(TABLES.slower[buys.slow], *held))
        if buys := bought.get("space"):
            teleport = teleporting.Teleport(
                feet=TABLES.teleports[buys.teleport].feet,
                interplanar=buys.teleport == "interplanar",
                precise=buys.precise,
                at_will=buys.at_will,
                steered=steered,
            )
            yield _granted(draft, steered, then=(teleport.kept(),))
        if buys := bought.get("time"):
            yield _granted(draft, steered, then=(absence.Hop(seconds=skip_seconds(buys.skip), steered=steered).kept(),))
        if buys := bought.get("life"):
            then = (spirits.Spirit(freedom=buys.spirit, feet=draft.plan.feet).kept(),)
            if buys.spirit == "possession":
                yield spirits.Loosen(effect=lasting(draft, on="each", then=then), unwilling=draft.unwilling)
            else:
                yield _granted(draft, False, then=then)
        if buys := bought.get("force"):
            strength, largest = grip(buys.strength)
            yield lasting(draft, on="caster", then=(force.Grip(strength=strength, largest=largest).kept(),))

    def finish(self, parts: Sequence[Part[Motion]], draft: Draft, spell: Spell) -> Spell:
        if not any(part.subject == "force" for part in parts):
            return spell
        alone = len(draft.parts) == 1
        return replace(
            spell, values=spell.values | {force.REACH: draft.plan.feet}, may_go_unaimed=alone or spell.may_go_unaimed
        )


def _granted(draft: Draft, steered: bool, **workings: object) -> object:
    """An effect on each who accepts it. What its caster steers, by Move Force, only allies accept."""
    effect = (lasting(draft, on="each", **workings),)
    return with_consent("will", draft.unwilling, effect) if steered else resisted(draft, "will", effect, harmless=True)


def _gift(bought: dict[str, Motion]) -> dict[str, object]:
    """The workings of the speeds and ways of moving, if there are any."""
    ways = [mode for subject, buys in bought.items() for mode in modes(subject, buys)]
    fire = bought.get("fire")
    if not (ways or fire):
        return {}
    return {
        "conditions": tuple(mode.condition for mode in ways),
        "modifiers": (Modifier(stat="speed", value=TABLES.faster[fire.speed], type="enhancement"),) if fire else (),
        "text": ", ".join(mode.name for mode in ways).capitalize() or None,
        "then": (force.Gift(airborne="air" in bought).kept(),),
    }
