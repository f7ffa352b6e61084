"""The success roll: three dice, at or under a level."""

from itertools import product
from typing import NamedTuple

from spellclock_protocol.records import Creature

from ...engine.play import Play

_THROWS = [sum(faces) for faces in product(range(1, 7), repeat=3)]


class Outcome(NamedTuple):
    level: int
    rolled: int

    @property
    def success(self) -> bool:
        """A 3 or 4 always succeeds, and a 17 or 18 always fails."""
        return self.rolled <= max(4, min(16, self.level))

    @property
    def critical(self) -> bool:
        if self.success:
            return self.rolled <= max(4, min(6, self.level - 10))
        return self.rolled >= min(18 if self.level >= 16 else 17, self.level + 10)

    @property
    def margin(self) -> int:
        """By how much it succeeded or failed. A failure is by 1 at least."""
        return max(0, self.level - self.rolled) if self.success else max(1, self.rolled - self.level)

    @property
    def score(self) -> int:
        """For contests: the margin, negative for a failure."""
        return self.margin if self.success else -self.margin

    @property
    def verdict(self) -> str:
        return f"{'critically ' if self.critical else ''}{'succeeds' if self.success else 'fails'}"

    @property
    def facts(self) -> dict[str, int]:
        """What `DETAIL` needs. They are for the roller's owner."""
        return {"level": self.level, "margin": self.margin}


DETAIL = "[ by {margin}][ ({roll}, needing {level})]"
"""Ends the sentence that tells of a roll."""


def roll_against(play: Play, level: int, why: str, by: Creature | None) -> Outcome:
    return Outcome(level, play.roll("3d6", why, by=by))


def chance(level: int) -> int:
    """Of success, in percent."""
    return round(100 * sum(Outcome(level, rolled).success for rolled in _THROWS) / len(_THROWS))
