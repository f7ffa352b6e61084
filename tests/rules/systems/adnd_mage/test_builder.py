from spellclock_rules import catalog
from tests.game import Game
from tests.rules.systems.adnd_mage.support import Tower


def fields(form):
    return {tuple(field["path"]): field for section in form["sections"] for field in section["fields"]}


def test_a_design_is_itemised_with_every_problem():
    game = Tower(9, ["Mirror Image"])
    design = game.do("spell.design", caster="ana", spell="Contingency", options={"companion": "Stoneskin"})
    assert (design["cost"], [item["cost"] for item in design["items"]]) == (10, [6, 4])
    assert design["notation"] == "6th-level evocation; V, S, M; casting time 10 rounds"
    assert len(design["problems"]) == 3
    assert game.do("spell.design", caster="ana", spell={"spell": "Mirror Image"})["problems"] == []


def test_a_new_spell_is_priced_for_research_and_cannot_be_cast_before():
    game = Tower()
    design = game.do("spell.design", caster="ana", spell={"name": "Doze", "level": 3})
    assert "6 weeks and 1d10 x 300 gp" in design["description"]
    assert design["problems"] == ["Ana has not learned Doze."]
    assert game.refused("spell.cast", caster="ana", spell={"name": "Doze"}).code == "rule"


def test_a_player_writes_no_steps_and_options_are_read_strictly():
    game = Tower(spells=["Shield"])
    spell = {"name": "Doom", "steps": [{"do": "die"}]}
    assert game.refused("spell.cast", game.player("ana"), caster="ana", spell=spell).code == "forbidden"
    assert "'item'" in game.refused("spell.cast", caster="ana", spell="Shield", options={"itme": "x"}).message


def test_the_choices_lead_to_a_cast():
    game = Tower(12, ["Contingency", "Shield"])
    spells = fields(game.do("spell.choices", caster="ana"))["spell",]["choices"]
    assert [choice["value"] for choice in spells if "problem" not in choice] == ["Shield", "Contingency"]
    companions = fields(game.do("spell.choices", caster="ana", spell={"spell": "Contingency"}))["options", "companion"]
    (legal,) = [choice["value"] for choice in companions["choices"] if "problem" not in choice]
    game.cast({"spell": "Contingency"}, options={"companion": legal}, trigger={"on": "attacked"})
    assert (game.casts(1), game.casts(6)) == (3, 0)


def test_every_field_of_the_sheet_form_can_be_set():
    game = Tower(spells=["Shield"])
    for path, field in fields(game.do("creature.choices", creature="ana")).items():
        value = [field["choices"][0]["value"]] if field["kind"] == "many" else 5
        patch = {path[0]: {path[1]: value} if len(path) == 2 else value}
        game.do("creature.update", creature="ana", set=patch)
        stored = game.view()["creatures"]["ana"][path[0]]
        assert (stored[path[1]] if len(path) == 2 else stored) == value


def test_the_demo_is_ready_to_play():
    game = Game("adnd_mage")
    for command in catalog.system("adnd_mage").demo():
        game.do(**command)
    player = game.player("ysolde")
    assert "Fireball" in game.do("spell.list", player, caster="ysolde")["known"]
    game.do("spell.cast", player, caster="ysolde", spell="Fireball", origin=[17, 7])
    game.do("turn.next", player)
    assert game["orc-2"].health == "dead"


def test_saving_a_design_waives_no_rule_for_the_rest_of_a_batch():
    save = {"op": "spell.save", "caster": "ana", "name": "Guard", "spell": "Shield"}
    cast = {"op": "spell.cast", "caster": "ana", "spell": "Read Magic"}
    assert "has not learned Read Magic" in Tower(9, ["Shield"]).refused("batch", commands=[save, cast]).message
