"""Taking up iron, and putting it away."""

from spellclock_protocol.commands import Command
from spellclock_protocol.values import Id

from ...engine.access.rights import check_able, check_turn, spend
from ...engine.chapter import Chapter
from ...engine.play import Play
from .sheet import amend, own_mage

chapter = Chapter()


class HoldIron(Command, frozen=True, kw_only=True, tag="sagaborn.iron"):
    """A mage draws or stows an iron or steel weapon, as a move action. With one in hand, it cannot cast."""

    creature: Id
    in_hand: bool


@chapter.command(HoldIron, deed=True)
def hold_iron(play: Play, command: HoldIron) -> None:
    id = command.creature
    mage = own_mage(play, id)
    check_turn(play, id)
    check_able(play, mage, "turn")
    spend(play, id, "move")
    amend(play, id, iron_in_hand=command.in_hand)
    play.tell("iron", "{creature} takes up iron." if command.in_hand else "{creature} stows all iron.", id)
