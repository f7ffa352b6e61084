"""Elements of Magic's magical skills."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .state import keep, with_memory
from .translation import Translation, renamed

_MARKS = {"countered by reflex": "countered", "forewarned": "forewarned"}


def _raise_antimagic(step: Plain) -> Plain:
    state = keep(antimagic={"strengths": step["strengths"]})
    # A roll with no dice runs its steps once, in the same scope.
    return {"do": "roll", "amount": 0, "then": [state, {"do": "eom_refresh_antimagic"}]}


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    if kind != "effects":
        return record
    memory, tags = dict(record.get("memory", {})), record.get("tags", ())
    if "antimagic" in memory:
        memory["antimagic"] = {"strengths": memory["antimagic"], "left_at": memory.pop("left_at", {})}
    if "rider" in memory:
        memory["rider"] = {"steps": memory["rider"], "aim": memory.pop("aim", {})}
    if "told" in memory and record.get("magic", {}).get("system") == "eom":
        memory["findings"] = {"told": memory.pop("told")}
    for key, field in (("identified", "by"), ("muted", "kept_from")):
        if key in memory:
            memory[key] = {field: memory[key]}
    marks: Plain = {_MARKS[tag]: {} for tag in tags if tag in _MARKS}
    if marks:
        record = record | {"tags": [tag for tag in tags if tag not in _MARKS]}
    return with_memory(record, memory | marks)


TRANSLATION = Translation(
    "eom",
    {
        "eom_counter": renamed("eom_unravel", reacting=True),
        "eom_lower_antimagic": renamed("eom_cross_antimagic"),
        "eom_ponder": renamed("eom_study"),
        "eom_raise_antimagic": _raise_antimagic,
    },
    _record,
)
