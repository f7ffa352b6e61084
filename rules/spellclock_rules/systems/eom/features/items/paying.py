"""The XP and gold that making things takes. A sheet that tracks neither is only told the price."""

from typing import Annotated

from msgspec import Meta

from spellclock_protocol.commands import Command
from spellclock_protocol.values import Count, Id
from spellclock_rules.engine.access.rights import find, name_of, own
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.bodies import feet_between

from .pricing import Quote

NEAR = 30


class Making(Command, frozen=True, kw_only=True):
    caster: Id
    donors: Annotated[dict[Id, Count], Meta(max_length=20)] = {}
    """The XP that each of these gives. The seat must play them."""


def check_near(play: Play, maker: str, other: str) -> None:
    one, its = play.creatures[maker], find(play, other)
    near = one.map == its.map and (feet_between(one, its) or 0) <= NEAR
    play.rule(near, f"{name_of(play, its)} must be within {NEAR} ft of {one.name}.")


def pay(play: Play, command: Making, what: str, quote: Quote) -> None:
    id, given = command.caster, sum(command.donors.values())
    play.rule(given <= quote.xp, f"{what} costs {quote.xp} XP, and the donors give {given}.")
    _check_has(play, id, "spare_xp", quote.xp, what)  # Even with donors, the maker must be able to pay alone.
    _check_has(play, id, "gp", quote.gp, what)
    for donor, xp in command.donors.items():
        own(play, donor)
        check_near(play, id, donor)
        _check_has(play, donor, "spare_xp", xp, what)
        _take(play, donor, "spare_xp", xp)
        play.tell("xp_donated", "{creature} gives {xp} XP toward {what}.", donor, audience="owner", xp=xp, what=what)
    xp = max(0, quote.xp - given)
    _take(play, id, "spare_xp", xp)
    _take(play, id, "gp", quote.gp)
    say = "{creature} pays {xp} XP and {gp} gp for {what}."
    play.tell("crafting_paid", say, id, audience="owner", xp=xp, gp=quote.gp, what=what)


def _check_has(play: Play, id: str, field: str, amount: int, what: str) -> None:
    creature, unit = play.creatures[id], "gp" if field == "gp" else "XP"
    has = creature.sheet.get(field)
    play.rule(has is None or amount <= has, f"{what} takes {amount} {unit}, and {creature.name} can spare {has}.")


def _take(play: Play, id: str, field: str, amount: int) -> None:
    sheet = play.creatures[id].sheet
    if sheet.get(field) is not None:
        play.change(id, sheet=sheet | {field: max(0, sheet[field] - amount)})
