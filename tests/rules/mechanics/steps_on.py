"""Ana casts a pack's spell at a table of any system, on creatures that stand in a row to her east."""

from tests.rules.mechanics.pack_mage import SYSTEMS, table

__all__ = ["HURT", "SYSTEMS", "cast", "lost", "row"]

HURT = '{ do = "damage", amount = 1 }'


def row(system, steps, aim="targets = 9", **creatures):
    """The pack's spell is called Trial. `aim` is TOML that says how it is aimed."""
    game = table(system)
    text = f'[[spells]]\nname = "Trial"\nlevel = 1\ntags = ["fire"]\nrange = 200\n{aim}\nsteps = [{steps}]\n'
    game.do("pack.add", file="trial.toml", text=text)
    game.do("creature.remove", creature="orc")
    game.do("creature.update", creature="ana", set={"spells": ["Trial"]})
    for column, (id, fields) in enumerate(creatures.items(), 8):
        game.add(id, **{"at": [column, 1], **fields})
    return game


def cast(game, *targets, **aim):
    game.do("spell.cast", caster="ana", spell="Trial", targets=targets, force=True, **aim)
    while any(effect.kind == "casting" for effect in game.table.state.effects.values()):
        game.wait(game.table.state.table.round_seconds)


def lost(game, *ids):
    return [game[id].max_hp - game[id].hp for id in ids]
