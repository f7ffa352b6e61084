import pytest

from tests.rules.systems.adnd_mage.support import Tower

PACK = """
[[spells]]
name = "Frost Nip"
level = 2
range = 60
details = { casting_time = 7 }
steps = [{ do = "save", save = "breath", half = [{ do = "damage", amount = "2 * level", type = "cold" }] }]
"""


def learned():
    game = Tower(5, ["Sleep"])
    game.do("pack.add", file="frost.toml", text=PACK)
    game.roll(1)
    game.mage("learn", spell="frost nip")
    game.work("memorise", spells=["Frost Nip"])
    return game


def test_a_packs_spell_is_learned_memorised_and_cast_like_any_other():
    game = learned()
    game.add("orc")
    game.fight(ana=1, orc=9)
    game.cast("Frost Nip", targets=["orc"])
    game.roll(16)
    game.next()
    assert (game.happened("casting")[0]["count"], game["orc"].hp, game.casts(2)) == (8, 20, 1)


def test_a_sheet_can_still_be_changed_when_its_pack_has_gone():
    game = learned()
    game.do("pack.remove", file="frost.toml")
    game.do("creature.update", creature="ana", set={"spells": ["Sleep"]})
    game.do("creature.update", creature="ana", set={"hp": 5})
    assert (game["ana"].hp, game.sheet["memorised"]) == (5, ["Sleep"])


@pytest.mark.parametrize("errand", ["learn", "copy", "research"])
def test_a_packs_spell_is_learned_when_the_player_throws_the_dice(errand):
    game = Tower(5, ["Sleep"], gold=5000, library=20_000)
    game.do("pack.add", file="frost.toml", text=PACK)
    player = game.player("ana", real_dice=True)
    if seconds := (game.mage(errand, spell="Frost Nip") or {}).get("seconds"):
        game.do("time.advance", seconds=seconds)
    assert game.prompts
    while game.prompts:
        game.answer(player, dice=[1] * len(game.prompts[0].dice))
    assert "Frost Nip" in game["ana"].spells
