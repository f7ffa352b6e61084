"""The words in which Pathfinder differs from d20."""

from collections.abc import Iterator

from ...engine.chapter import Nature
from ..d20 import terms as d20

_FOLDED_AWAY = (
    "balance concentration decipher_script forgery gather_information hide jump listen move_silently open_lock "
    "search spot tumble use_rope"
)
SKILLS = {skill: ability for skill, ability in d20.SKILLS.items() if skill not in _FOLDED_AWAY.split()} | {
    "acrobatics": "dex",
    "disable_device": "dex",
    "fly": "dex",
    "linguistics": "int",
    "perception": "wis",
    "stealth": "dex",
}

_MINDLESS = (*d20.UNLIVING, "ooze", "plant", "vermin")
_PROOF_AGAINST_POISON = (*d20.UNLIVING, "elemental", "ooze", "plant")


def natures(creature: Nature) -> Iterator[str]:
    """Tags by which a spell says whom it can affect."""
    if creature.type not in d20.UNLIVING:
        yield "living"
    if creature.type not in _MINDLESS and "dead" not in creature.conditions:
        yield "thinking"
    if creature.type not in _PROOF_AGAINST_POISON and "poison" not in creature.immunities:
        yield "poisonable"
