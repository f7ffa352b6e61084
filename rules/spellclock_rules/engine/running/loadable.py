"""The rules build records without checking their bounds, and a stored record that broke one would never load."""

import msgspec

from spellclock_protocol.effort import expect
from spellclock_protocol.refusal import Refusal
from spellclock_protocol.state import Change


class OutOfBounds(Refusal):
    def __init__(self, error: msgspec.ValidationError) -> None:
        super().__init__("limit", f"This would take a number beyond what a table can store. {error}")


def check_loadable(changes: list[Change], rewritten: set[str]) -> None:
    for kind, id, old, new in changes:
        if new is None:
            continue
        if old is None or (id in rewritten if kind == "creatures" else kind == "effects" and old.tick == new.tick):
            try:
                msgspec.convert(msgspec.to_builtins(new), type(new))
            except msgspec.ValidationError as error:
                raise OutOfBounds(error) from None
            expect()
