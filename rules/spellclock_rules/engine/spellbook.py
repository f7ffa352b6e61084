"""Spells written down as data: the one format of shipped spell lists and of homebrew packs."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from spellclock_protocol.commands.effects import SpellCast
from spellclock_protocol.definitions import Trigger
from spellclock_protocol.reading import read
from spellclock_protocol.records import Magic
from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Area, Duration, Plain

from .casting import read_trigger
from .chance.formulas import parse
from .play import Play
from .ruleset import Ruleset
from .spell import Spell, Written
from .step import Scope
from .steps.lasting import StartEffect
from .vocabulary import ALWAYS_KNOWN, check_amount, check_shape, read_checked

__all__ = ["Written", "check_written", "compile_spell", "contingency", "rewritten"]

_NO_FEET = {"personal": 0, "touch": None, "unlimited": None}


def check_written(rules: Ruleset, data: Plain, where: str) -> Written:
    """Outside data as a spell, with all that could fail at casting time checked now."""
    written = read_checked(rules, data, Written, where)
    if isinstance(written.range, str) and written.range not in (*rules.game.ranges, *_NO_FEET):
        check_amount(rules, written.range, f"{where}.range", ALWAYS_KNOWN.union(rules.game.ranges, _NO_FEET))
    for field in ("range", "size", "targets"):
        amount = getattr(written, field)
        if isinstance(amount, str) and parse(amount).has_dice:
            raise Refusal("invalid", f"{where}.{field} cannot be rolled.")
    read(written.details, rules.system.spell_details, f"{where}.details")
    if not (written.steps or written.variants):
        raise Refusal("invalid", f"{where} needs 'steps', or it would do nothing.")
    if area := _sized(written.area, None if written.size is None else 5)[0]:
        if area.origin or area.anchor or area.toward or area.squares:
            raise Refusal("invalid", f"{where}.area gives a shape and its size; the caster says where it goes.")
        check_shape(area, f"{where}.area")
    return written


def compile_spell(
    play: Play, written: Written, magic: Magic, cast: SpellCast, values: dict[str, int] | None = None
) -> Spell:
    """The spell at this caster level, with no cost yet. `values` are further names for its formulas."""
    scope = Scope(magic=magic, values=values or {})

    def number(amount: int | str) -> int:
        return max(0, play.roll(amount, written.name, scope))

    reach = written.range
    area, squares = _sized(written.area, None if written.size is None else number(written.size))
    return Spell(
        name=written.name,
        magic=replace(magic, tags=tuple(dict.fromkeys((*magic.tags, *written.tags)))),
        steps=_steps(play, written, cast),
        seconds=play.seconds(written.time, scope) if written.time else 0,
        action=written.action,
        range=_NO_FEET[reach]
        if isinstance(reach, str) and reach in _NO_FEET
        else number(play.rules.game.ranges.get(str(reach), reach)),
        touch=reach == "touch",
        area=area,
        max_targets=number(written.targets),
        max_squares=squares,
        picks=written.picks,
        fixed=written.fixed,
        any_square=written.any_square,
        through_walls=written.through_walls,
        verbal="V" in written.components,
        somatic="S" in written.components,
        values=scope.values,
    )


def _sized(area: Area | None, size: int | None) -> tuple[Area | None, int]:
    if area is None or area.shape == "squares":
        return area, size or 1
    if size is None:
        return area, 0
    return replace(area, **{"length" if area.shape in ("cone", "line") else "radius": max(5, size // 5 * 5)}), 0


def _steps(play: Play, written: Written, cast: SpellCast) -> tuple[object, ...]:
    steps = written.steps
    variant = cast.options.get("variant", next(iter(written.variants), None))
    if variant is not None:
        if not isinstance(variant, str) or variant not in written.variants:
            raise unknown(f"variant of {written.name} called", str(variant), written.variants)
        steps += written.variants[variant]
    trigger = read_trigger(play, cast)
    if (trigger is None) != (written.waits is None):
        needs = "needs a 'trigger' to wait for" if trigger is None else "takes no 'trigger'"
        raise Refusal("invalid", f"{written.name} {needs}.")
    return (contingency(trigger, written.waits, steps),) if trigger else steps


def rewritten(value: Any, *, step: Callable[[Plain], Plain] = dict, text: Callable[[str], str] = str) -> Any:
    """A copy of some written steps, with each step and each text in them changed, however deep it lies."""
    if isinstance(value, list | tuple):
        return tuple(rewritten(item, step=step, text=text) for item in value)
    if isinstance(value, dict):
        inner = {name: rewritten(item, step=step, text=text) for name, item in value.items()}
        return step(inner) if "do" in inner else inner
    return text(value) if isinstance(value, str) else value


def contingency(
    trigger: Trigger, lapse: Duration | None, steps: tuple[object, ...], sole: str | None = None
) -> StartEffect:
    """A step that leaves these steps waiting on the spell's target or area. With `sole`, a caster has one at a time."""
    return StartEffect(on="area", trigger=replace(trigger, then=steps), duration=lapse, dismissible=True, sole=sole)
