"""For tags of an effect that have become conditions. `conditions` gives the new name of each."""

from collections.abc import Mapping

from spellclock_protocol.values import Plain


def with_conditions(stored: Plain, conditions: Mapping[str, str]) -> Plain:
    """An effect, the step that starts one, or an `end` step that finds them by their tags."""
    tags = stored.get("tags", ())
    if not (names := [conditions[tag] for tag in tags if tag in conditions]):
        return stored
    rest = stored | {"tags": [tag for tag in tags if tag not in conditions]}
    if stored.get("do") != "end":
        return rest | {"conditions": [*stored.get("conditions", ()), *names]}
    cures = [{"do": "cure", "condition": name} for name in names]
    return {"do": "each", "then": [*cures, rest] if rest["tags"] or rest.get("name") else cures}
