"""Dice whose faces a script chooses, so that a spell can be tested against known numbers."""

import re
from typing import Annotated

from msgspec import Meta

from spellclock_protocol.reading import read
from spellclock_protocol.refusal import Refusal
from spellclock_rules.engine.chance.formulas import MAX_SIDES
from spellclock_rules.table import Chance

Faces = dict[int, tuple[int, ...]]
"""The faces still to come, by the die's number of sides. A die with none is fair."""

_Given = int | Annotated[tuple[int, ...], Meta(min_length=1)] | None


class LoadedDice(Chance):
    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self.faces: Faces = {}

    def die(self, sides: int) -> int:
        if not (faces := self.faces.get(sides)):
            return super().die(sides)
        self.faces[sides] = faces[1:] or faces
        return faces[0]


def read_faces(dice: object) -> Faces:
    """From a script's `{"d20": [3, 15], "d6": 4}`."""
    if not isinstance(dice, dict):
        raise Refusal("invalid", 'dice: give each die its faces, as in {"dice": {"d20": [3, 15], "d6": 4}}.')
    loaded: Faces = {}
    for die, given in dice.items():
        named = re.fullmatch(r"d([1-9][0-9]{0,3})", die.lower().replace("%", "100"))
        if not named or (sides := int(named[1])) > MAX_SIDES:
            raise Refusal(
                "invalid", f"dice: {die[:100]!r} is not a die. Name one from d1 to d{MAX_SIDES}, such as d20."
            )
        faces: int | tuple[int, ...] | None = read(given, _Given, f"dice: {die}")  # type: ignore[arg-type]
        loaded[sides] = (faces,) if isinstance(faces, int) else faces or ()
        for face in loaded[sides]:
            if not 1 <= face <= sides:
                raise Refusal("invalid", f"dice: a d{sides} shows 1 to {sides}, not {face}.")
    return loaded
