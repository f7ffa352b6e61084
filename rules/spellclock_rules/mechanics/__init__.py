"""What several books have, written once. Where they differ, the difference is a parameter.

Each module here with a `chapter` is in force at every table whose base game has the steps that its `NEEDS` names.
"""

import pkgutil
from importlib import import_module

from ..engine.chapter import Chapter
from ..engine.game import Game


def chapter_for(game: Game) -> Chapter:
    modules = (import_module(found.name) for found in pkgutil.walk_packages(__path__, f"{__name__}."))
    usable = (module for module in modules if game.chapter.steps.keys() >= set(getattr(module, "NEEDS", ())))
    return Chapter(*(module.chapter for module in usable if hasattr(module, "chapter")))
