"""A spell that fails in antimagic gives the antimagic away only if it can be seen."""

import pytest

CHANT = {"name": "Chant", "range": "personal", "time": {"minutes": 1}, "steps": [{"do": "heal", "amount": 1}]}
WHY = "Chant is wasted: no magic works where Ana is."


@pytest.mark.parametrize(("secret", "heard"), [(True, "Chant is wasted."), (False, WHY)])
def test_only_the_gm_is_told_of_secret_antimagic(game, secret, heard):
    game.add("ana", side="party")
    player = game.player("ana")
    game.do("spell.cast", player, caster="ana", spell=CHANT)
    game.do("effect.add", name="Hush", target="ana", secret=secret, antimagic=True)
    game.wait(60)
    assert [event["text"] for event in game.happened("spell_wasted")] == [WHY]
    (event,) = game.happened("spell_wasted", player)
    assert event["text"] == heard and ("no magic" in str(event)) != secret
