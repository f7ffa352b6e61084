"""What a mage takes to another table: prepared spells, familiars, and items as used today."""

from msgspec.structs import replace

from ...engine.effects import end_effect
from ...engine.play import Play
from ...engine.transfer.hooks import TransferRules
from ...mechanics.illusions import Illusion
from .features.items.holding import all_owned, put, today
from .features.items.wearing import Permanent, item_parts, worn_down
from .lists.illusion.figment import Figment
from .lists.infuse.attacks import Shifts
from .lists.infuse.auras import Infused
from .plan import Plan


class _Rules(TransferRules):
    """In a file, day 0 is the day of leaving."""

    def leave(self, play: Play, id: str) -> None:
        for item in all_owned(play.creatures[id]):
            held = worn_down(play, id, item)
            uses = held.today if held.day == today(play) else {}
            left, taken_off = (held.left, 0) if held.taken_off == today(play) else ({}, None)
            put(play, id, item.name, replace(held, today=uses, day=0, left=left, taken_off=taken_off))
        for other in item_parts(play, id):
            end_effect(play, other, None)

    def arrive(self, play: Play, id: str) -> None:
        creature, day = play.creatures[id], today(play)
        for item in all_owned(creature):
            taken_off = None if item.held.taken_off is None else day
            put(play, id, item.name, replace(item.held, day=day if item.held.today else 0, taken_off=taken_off))
        familiars = [
            one.key for one in play.creatures.values() if one.master == creature.key and "familiar" in one.memory
        ]
        play.remember(id, familiars=sorted(familiars) or None)


_FACTS = {"prepared": tuple[Plan, ...], "to_prepare": tuple[Plan, ...], "familiar": str, "needs_rest": int}
TRANSFER = _Rules(_FACTS | {state.key: state for state in (Permanent, Infused, Shifts, Illusion, Figment)})
