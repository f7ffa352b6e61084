"""What the step `once` keeps."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .translation import Translation


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    if kind == "effects" and "done" in record.get("memory", ()):
        marks = record["memory"].setdefault("once", {"marks": {}})["marks"]
        marks |= dict.fromkeys(record["memory"].pop("done"), 0)
    return record


TRANSLATION = Translation(None, record=_record)
