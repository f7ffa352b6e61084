"""What to write in place of a name that a pack could once use. Each TOML file here has some `steps` and `tags`."""

import tomllib
from functools import cache
from importlib.resources import files


def replacement(systems: tuple[str, ...], kind: str, name: str) -> str | None:
    """`kind` is `steps` or `tags`."""
    return _replacements(systems, kind).get(name)


@cache
def _replacements(systems: tuple[str, ...], kind: str) -> dict[str, str]:
    """A file that names a `system` refuses its tags only where that is played, since they may be plain words."""
    texts = (file.read_text("utf-8") for file in files(__package__).iterdir() if file.name.endswith(".toml"))
    tables = [one for one in map(tomllib.loads, texts) if kind == "steps" or one.get("system") in (None, *systems)]
    return {name: instead for table in tables for name, instead in table.get(kind, {}).items()}
