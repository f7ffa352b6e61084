"""Reading a command, and checking that this seat may give it."""

from typing import Any

from spellclock_protocol.refusal import Refusal, unknown
from spellclock_protocol.values import Plain

from ..chapter import Offer
from ..play import Play
from ..vocabulary import read_checked, read_sent


def read_command(play: Play, command: Plain) -> tuple[Offer, Any]:
    op = command.get("op")
    if not isinstance(op, str):
        raise Refusal("invalid", "A command needs the field 'op', such as \"turn.next\".")
    offer = play.rules.commands.get(op)
    if op in ("undo", "redo"):
        raise Refusal("invalid", f"{op} can only be sent by itself.")
    if offer is None:
        raise unknown("command", op, [*play.rules.commands, "undo", "redo"])
    if play.viewer.gm:
        return offer, read_checked(play.rules, command, offer.shape, op)
    if not (offer.players and (play.viewer.owns or offer.query)):
        raise Refusal(
            "forbidden", f"{op} needs a creature of your own." if offer.players else f"Only the GM may send {op}."
        )
    return offer, read_sent(play, command, offer.shape, op)
