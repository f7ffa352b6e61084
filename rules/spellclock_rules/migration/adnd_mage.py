"""The AD&D mage's steps, and the state of its effects."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .translation import Translation, renamed

_CHARM_DAYS = [[0, 90], [4, 60], [7, 30], [10, 21], [13, 14], [15, 7], [17, 3], [18, 2], [19, 1]]
_REFILL = [{"do": "pool", "pool": f"slots_{level}", "amount": 1000} for level in range(1, 10)]


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    if kind == "effects" and (breaths := record.get("memory", {}).get("inhaled")):
        record["memory"]["inhaled"] = {"second": max(breaths.values()), "keys": list(breaths)}
    return record


TRANSLATION = Translation(
    "adnd_mage",
    {
        "befriend": renamed("charm", days_between_saves=_CHARM_DAYS),
        "mage_betray": renamed("betray"),
        "mage_discover": renamed("mage_study", research=True),
        "mage_refresh": lambda step: {"do": "each", "then": _REFILL},
        "mage_unleash": renamed("held_spell", {"around": "area"}, on="subject"),
        "mage_write_in": renamed("mage_study"),
        "roll_away": renamed("drift", keeps_course=False),
        "share_out": renamed("volley", {"amount": "missiles"}, missiles=0, together=True),
        "weakest_first": renamed(
            "budget", {"hit_dice": "total", "most": "most_hit_dice"}, passes_over=["unliving", "unconscious"]
        ),
    },
    _record,
)
