"""The builder's fields point into the design as it is written."""

import pytest


@pytest.mark.parametrize("written", ["evoke fire", "heal life", "summon animal", "spellcraft", "dispel magic"])
def test_a_list_s_fields_lie_under_its_name_however_that_is_spelled(game, written):
    form = game.do("spell.choices", spell={"lists": {written: {}}})
    fields = next(section["fields"] for section in form["sections"] if section["title"] == written.title())
    assert {field["path"][1] for field in fields if field["path"][0] == "lists"} == {written}
