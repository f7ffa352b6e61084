"""For translations that give an effect its typed state."""

from spellclock_protocol.values import Plain


def keep(**facts: Plain) -> Plain:
    """The step that stores them."""
    return {"do": "keep_state", "facts": facts}


def keeping(effect: Plain, facts: Plain) -> Plain:
    """A step that starts an effect, which first stores these, if there are any."""
    return effect | {"then": [keep(**facts), *effect.get("then", ())]} if facts else effect


def with_memory(record: Plain, memory: Plain) -> Plain:
    return record | {"memory": memory} if memory or "memory" in record else record


def picked(old: Plain, *names: str) -> Plain:
    """Those of the fields that are given."""
    return {name: old[name] for name in names if old.get(name) is not None}
