"""JSON Merge Patch (RFC 7386)."""

from .values import Plain


def merge(target: Plain, patch: Plain) -> Plain:
    """Apply `patch` to `target` in place. No map of the patch becomes part of the target."""
    for key, value in patch.items():
        if value is None:
            target.pop(key, None)
        elif isinstance(value, dict):
            inner = target.get(key)
            target[key] = merge(inner if isinstance(inner, dict) else {}, value)
        else:
            target[key] = value
    return target


def diff(old: Plain, new: Plain) -> Plain:
    """The patch that turns `old` into `new`. A None in either counts as absent."""
    patch: Plain = {}
    for key in old:
        if key not in new and old[key] is not None:
            patch[key] = None
    for key, value in new.items():
        before = old.get(key)
        if before is not value and before != value:
            patch[key] = diff(before, value) if isinstance(before, dict) and isinstance(value, dict) else value
    return patch
