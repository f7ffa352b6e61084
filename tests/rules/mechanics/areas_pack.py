"""Ana at [1, 1] casts a pack's spell that has an aim of its own. An orc stands at [6, 1]."""

from . import pack_mage

CIRCLE = 'area = { shape = "emanation", radius = 10 }'


def table(system, steps, fields=""):
    game = pack_mage.table(system, Word='{ do = "say", text = "Nothing happens." }')
    spell = f'[[spells]]\nname = "Trick"\nlevel = 1\ntags = ["fire"]\nrange = 60\n{fields}\nsteps = [{steps}]\n'
    game.do("pack.add", file="tricks.toml", text=spell)
    game.do("creature.update", creature="ana", set={"spells": ["Trick"]})
    return game


def cast(game, force=True, **aim):
    game.do("spell.cast", caster="ana", spell="Trick", force=force, **aim)
    while not game.prompts and any(effect.kind == "casting" for effect in game.table.state.effects.values()):
        game.wait(game.table.state.table.round_seconds)


def walk(game, to, id="orc"):
    game.do("creature.move", creature=id, to=to)
    return game[id].at
