"""What to write in place of a name that a pack could once use. Each TOML file here has some `steps` and `tags`."""

import tomllib
from functools import cache
from importlib.resources import files


def replacement(kind: str, name: str) -> str | None:
    """`kind` is `steps` or `tags`."""
    return _replacements(kind).get(name)


@cache
def _replacements(kind: str) -> dict[str, str]:
    texts = (file.read_text("utf-8") for file in files(__package__).iterdir() if file.name.endswith(".toml"))
    tables = map(tomllib.loads, texts)
    return {name: instead for table in tables for name, instead in table.get(kind, {}).items()}
