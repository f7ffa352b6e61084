"""Five Elements' steps that became shared ones, or were folded into their neighbours."""

from spellclock_protocol.values import Plain

from .translation import Translation, renamed

_FOIL = [{"do": "foil"}]


def _offer(step: Plain) -> Plain:
    return {"do": "magic_dodge", "counters": "margin" in step, "otherwise": step.get("otherwise", [])}


def _escape(step: Plain) -> Plain:
    recipe, steps = step["recipe"], list[Plain]()
    if stat := recipe.get("resisted_by"):
        steps = [{"do": "resist", "stat": stat, "margin": "margin", "success": _FOIL}]
    if recipe.get("missile"):
        steps = [{"do": "active_defense", "ranged": True, "success": _FOIL, "fail": steps}]
    if step["directed"]:
        return {"do": "magic_dodge", "counters": True, "otherwise": steps}
    return {"do": "each", "then": steps}


TRANSLATION = Translation(
    "five_elements",
    {
        "cancel_spells": renamed("dispel"),
        "ease_tally": renamed("ease", pool="tally"),
        "escape_spell": _escape,
        "magic_dodge": lambda step: step["offer"] | {"element": step["element"]},
        "offer_magic_dodge": _offer,
        "translocate": renamed("teleport", with_caster=True, ask="gm"),
    },
)
