"""A table of any system, on which Ana casts a pack's spell at caster level 9."""

from tests.game import Game

MAGES = {
    "eom": {"classes": {"mage": 9}},
    "realms": {"classes": {"wizard": 9}, "sheet": {"threshold": 30, "ranks": 12}},
    "sagaborn": {"classes": {"luminar": 9}, "abilities": {"int": 17}},
    "waystone": {"classes": {"wizard": 9}},
    "adnd_mage": {"classes": {"mage": 9}},
    "five_elements": {"skills": {"fire": 15, "occultism": 15, "thaumatology": 15}, "sheet": {"magery": 1}},
}
D20 = ("eom", "realms", "sagaborn", "waystone")
WITH_SAVES = (*D20, "adnd_mage")


def table(system, steps, aim=""):
    game = Game(system)
    game.always_roll(3 if system == "five_elements" else 12)
    text = f'[[spells]]\nname = "Trial"\nlevel = 1\ntags = ["fire"]\nrange = 60\n{aim}\nsteps = [{steps}]'
    game.do("pack.add", file="trial.toml", text=text)
    game.add("ana", at=[1, 1], side="party", spells=["Trial"], **MAGES[system])
    game.add("orc", at=[8, 1], side="foes")
    return game


def cast(game, **aim):
    game.do("spell.cast", caster="ana", spell="Trial", **aim or {"targets": ["orc"]})
    game.wait(60)
