"""The two systems' spirits that leave their bodies."""

from typing import Any

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .translation import Translation, renamed

_DEPART = {
    "do": "project_spirit",
    "name": "Astral projection",
    "suffix": " (astral)",
    "hidden": True,
    "subtypes": ["spirit", "astral"],
    "body_conditions": ["projecting"],
    "left_behind": ["materials", "xp"],
    "deadly": True,
}


def _with_ids(play: Play, step: Any, spirit: str | None) -> Any:
    """Realms of Beyond named the body by its key, and the spirit only as the scope's caster."""
    if step.get("do") != "rejoin" or step["spirit"]:
        return step
    return step | {"spirit": spirit or "", "body": play.state.ids.get(step["body"], "")}


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    if kind == "prompts" and "agenda" in record:
        tasks = [(task, task.get("scope", {}).get("caster")) for task in record["agenda"]]
        return record | {"agenda": [task | {"step": _with_ids(play, task["step"], by)} for task, by in tasks]}
    if kind != "effects" or [step["do"] for step in record.get("on_end", ())] != ["rejoin"]:
        return record
    rejoin = _with_ids(play, record["on_end"][0], record.get("target"))
    journey = {"spirit": rejoin["spirit"], "body": rejoin["body"]}
    return record | {"on_end": [rejoin], "tags": ["spirit"], "memory": record.get("memory", {}) | {"journey": journey}}


TRANSLATION = Translation(
    None,
    {
        "realms_depart": lambda step: _DEPART,
        "realms_return": renamed("rejoin", spirit="", deadly=True),
        "spirit_rejoin": renamed("rejoin"),
    },
    _record,
)
