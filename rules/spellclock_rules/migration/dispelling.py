"""On d20 itself, `dispel` met only the running spells on creatures."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from ..games.d20 import GAME
from . import translated
from .translation import Translation, renamed

_ON_D20 = [Translation(None, {"dispel": renamed("dispel", on="creatures")})]


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    return translated(record, _ON_D20) if play.rules.game.name == GAME.name and kind != "creatures" else record


TRANSLATION = Translation(None, record=_record)
