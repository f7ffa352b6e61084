"""What the step `once` keeps."""

from spellclock_protocol.values import Plain

from ..engine.play import Play
from .translation import Translation


def _record(play: Play, kind: str, id: str, record: Plain) -> Plain:
    if kind == "effects" and "done" in record.get("memory", ()):
        record["memory"]["once"] = {"marks": list(record["memory"].pop("done"))}
    return record


TRANSLATION = Translation(None, record=_record)
