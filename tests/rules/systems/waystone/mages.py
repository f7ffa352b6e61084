"""A table with a caster, an ally and a foe."""

from spellclock_rules.systems.waystone.library import SPELLS
from tests.game import Game

_FEATS = "Disruptive Ectoplasmic Empower Enlarge Extend Heighten Maximize Quicken Reach Silent Still Widen"
EVERY_FEAT = [f"{feat} Spell" for feat in _FEATS.split()]
LEVELS = {entry.name: entry.level for entry in SPELLS.shipped.values()}
HOUR, DAY = 3600, 86_400


def table(*spells, level=9, kind="wizard", foe=None, **fields):
    """Ana's modifier is +5. Every die shows 3, so her touches hit and the foe's saves fail."""
    game = Game("waystone")
    game.always_roll(3)
    ana = {"hp": 100, "at": [5, 5], "side": "party", "base_attack": 10, "feats": EVERY_FEAT}
    ana |= {"classes": {kind: level}, "abilities": {"int": 20, "wis": 20, "cha": 20}, "spells": spells}
    game.add("ana", **ana | fields)
    game.add("bo", 100, at=[4, 5], side="party", attacks=[{"name": "sword", "bonus": 20, "damage": 5, "reach": 10}])
    game.add("foe", **{"hp": 200, "at": [6, 5], "side": "foes", "hit_dice": 4} | (foe or {}))
    return game


def ready(name, **fields):
    """Ana is level 9, or the least that can cast the spell."""
    return table(name, level=max(9, 2 * LEVELS[name] - 1), **fields)


def cast(game, spell, *targets, **fields):
    """Ana casts it, and takes as long as it needs."""
    result = game.do("spell.cast", caster="ana", spell=spell, **{"targets": targets} | fields)
    if result and game.table.state.combat is None:
        game.wait(game.effects[result["casting"]]["ends"] - game.seconds)


def refusal(game, spell, *targets, **fields):
    return game.refused("spell.cast", caster="ana", spell=spell, targets=targets, **fields)


def design(game, spell, **options):
    return game.do("spell.design", caster="ana", spell=spell, options=options)


def modified(name, *feats, **fields):
    return {"name": name, "metamagic": feats, **fields}


def lost(game, id):
    return game[id].max_hp - game[id].hp


def effect(game, name):
    return next(effect for effect in game.table.state.effects.values() if effect.name == name)


def lasts(game, seconds):
    """Everything on the table ends after just this long."""
    game.wait(seconds - 1)
    assert game.effect_names
    game.wait(1)
    assert game.effect_names == []
