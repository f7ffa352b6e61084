"""What Evoke Death does in place of damage."""

from spellclock_protocol.values import Modifier
from spellclock_rules.engine.creatures.modifiers import CUMULATIVE
from spellclock_rules.engine.steps.bodily import GiveCondition
from spellclock_rules.engine.steps.flow import Ask
from spellclock_rules.games.d20.checks import HarmAbility

from ...delivery import LASTS
from ...plan import DAY
from .side_effects import Hit

_FOR_THE_DURATION = {"blind": "blinded", "deafen": "deafened", "nauseate": "nauseated", "paralysis": "paralyzed"}


def afflict(hit: Hit) -> list[object]:
    """One Fortitude save decides them all."""
    buys = hit.bolt.buys
    fail: list[object] = []
    success: list[object] = []
    for name, times in buys.afflictions.items():
        if not times:
            continue
        if name in _FOR_THE_DURATION:
            fail.append(hit.effect(_FOR_THE_DURATION[name], conditions=(_FOR_THE_DURATION[name],)))
        elif name == "ability_damage":
            fail.append(HarmAbility(ability=buys.ability, amount=f"{times}d6"))
            success.append(HarmAbility(ability=buys.ability, amount=f"{times}d6 / 2"))
        elif name == "negative_level":
            fail += _negative_levels(hit, times)
            success += _negative_levels(hit, times // 2)
        elif name == "exhaust":
            fail.append(GiveCondition(condition="exhausted"))
            success.append(GiveCondition(condition="fatigued"))
        elif name == "fatigue":
            fail.append(GiveCondition(condition="fatigued"))
        elif name == "infect":
            disease = buys.disease or "a disease of the caster's choice"
            fail += [GiveCondition(condition="diseased"), Ask(text=f"It has {disease}, with no incubation.")]
        else:
            fail.append(Ask(text=f"Up to {4 * times} lb of its food rots."))
    return hit.unless_saved("fort", fail, success)


def _negative_levels(hit: Hit, levels: int) -> list[object]:
    if not levels:
        return []
    drain = Ask(text=f"After a day, each of {levels} negative levels needs a Fortitude save, or a level is lost.")
    modifier = Modifier(stat="negative_levels", value=levels, type=CUMULATIVE)
    on_expire = (drain,) if hit.scope.values[LASTS] >= DAY else ()
    return [hit.effect("negative levels", modifiers=(modifier,), on_expire=on_expire)]
