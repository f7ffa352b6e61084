"""A pack may hold the villain's spells and curses. Until a player meets one, its name means nothing to them."""

import pytest

from spellclock_protocol.events import GM, SPECTATOR
from spellclock_protocol.refusal import Refusal
from tests.game import Game
from tests.rules.systems import test_every_system
from tests.rules.systems.adnd_mage.support import DAY, Tower

MAGES = test_every_system.MAGES | {"eom": {"classes": {"mage": 9}, "sheet": {"lists": ["Evoke Fire"]}}}
PACK = """
[conditions.vampire_thrall]

[conditions.marked]
subtle = true

[[spells]]
name = "Black Tide"
level = 1
range = 120
steps = [{ do = "damage", amount = 90 }]
"""
_ROD = {"name": "Rod", "vessel": 1000}
DESIGNS = {
    "eom": ("signature.learn", "caster", {"lists": {"Evoke Fire": {}}}),
    "realms": ("realms.learn", "creature", {"shapes": {"ray": {}}, "effects": {"force": {}}, "level": 1}),
}


def table(system, pack=PACK):
    game = Game(system)
    game.add("ana", at=[1, 1], **MAGES[system])
    game.add("orc", hp=100, at=[2, 1])
    if pack:
        game.do("pack.add", file="cult.toml", text=pack)
    return game, game.player("ana")


def answer(game, by, command):
    try:
        return game.do(by=by, **command)
    except Refusal as refusal:
        return refusal.code, refusal.message


def naming_a_condition(name, doer="ana"):
    when = {"on": "condition", "condition": name}
    yield {"op": "condition.add", "creature": doer, "condition": name}
    yield {"op": "condition.remove", "creature": doer, "condition": name}
    yield {"op": "turn.ready", "creature": doer, "trigger": when}
    yield {"op": "spell.design", "spell": {"name": "Hex", "conditions": [name]}}
    for spell in ("Contingency", {"name": "Hex", "elements": ["fire"]}):
        yield {"op": "spell.cast", "caster": doer, "spell": spell, "targets": [doer], "trigger": when}


def naming_a_spell(name, doer="ana"):
    for spell in (name, {"spell": name}, {"name": name}):
        for op in ("spell.design", "spell.needs"):
            yield {"op": op, "caster": doer, "spell": spell}
    for op in ("spell.preview", "spell.cast"):
        yield {"op": op, "caster": doer, "spell": name, "targets": [doer]}
    for op in ("mage.learn", "mage.copy", "mage.scribe", "mage.research"):
        yield {"op": op, "creature": doer, "spell": name}
    for op in ("mage.enchant", "mage.memorise"):
        yield {"op": op, "creature": doer, "spells": [name]} | (_ROD if op == "mage.enchant" else {})


@pytest.mark.parametrize("system", MAGES)
def test_a_player_is_answered_as_if_there_were_no_pack(system):
    commands = [
        {"op": "table.options"},
        {"op": "spell.choices", "caster": "ana"},
        *(command for name in ("vampire", "vampire_thrall") for command in naming_a_condition(name)),
        *(command for name in ("Black Tid", "Black Tide") for command in naming_a_spell(name)),
    ]
    for command in commands:
        assert answer(*table(system), command) == answer(*table(system, None), command), command


def test_spell_immunity_confirms_no_pack_spell():
    cast = {"op": "spell.preview", "caster": "ana", "spell": "Spell Immunity", "targets": ["ana"]}
    game, player = table("sagaborn")
    game.do("creature.update", creature="ana", set={"spells": ["Spell Immunity"], "classes": {"luminar": 16}})
    assert "no spell 'Black Tide'" in game.refused(by=player, **cast, options={"spells": ["Black Tide"]}).message
    game.do(by=GM, **cast, options={"spells": ["Black Tide"]})


@pytest.mark.parametrize(
    ("condition", "effect", "known"),
    [
        ("vampire_thrall", {"target": "orc"}, True),
        ("vampire_thrall", {"target": "orc", "secret": True}, False),
        ("vampire_thrall", {"target": "lurker"}, False),
        ("marked", {"target": "orc"}, False),
        ("marked", {"target": "ana"}, True),
    ],
)
def test_a_packs_condition_is_a_word_to_a_player_who_sees_it(condition, effect, known):
    game, player = table("eom")
    game.add("lurker", hidden=True)
    game.do("effect.add", name="Bite", conditions=[condition], **effect)
    add = {"op": "condition.add", "creature": "ana", "condition": condition}
    assert (condition in str(game.view(player))) == known
    assert (condition in game.do("table.options", player)["words"]["condition"]) == known
    assert (condition in game.refused(by=player, **add | {"condition": condition[:-1]}).message) == known
    assert ("there is no condition" in str(answer(game, player, add))) != known
    game.do(by=GM, **add)


def test_a_spectator_knows_no_more():
    game, _ = table("five_elements")
    assert "vampire_thrall" in str(game.do("spell.choices"))
    assert "vampire_thrall" not in str(game.do("spell.choices", SPECTATOR))


@pytest.mark.parametrize("system", DESIGNS)
def test_a_design_named_like_a_secret_spell_does_not_become_it(system):
    game, player = table(system)
    op, doer, design = DESIGNS[system]
    game.always_roll(20)
    game.do(op, player, **{doer: "ana"}, spell=design | {"name": "Black Tide"})
    game.wait(DAY)
    for viewer in (player, GM):
        assert game.do("spell.needs", viewer, caster="ana", spell="Black Tide").get("range") != 120
    assert "Black Tide" not in [spell["name"] for spell in game.do("spell.list", player)["spells"]]


@pytest.mark.parametrize(
    "found",
    [
        {"books": {"Loot": {"pages": 50, "spells": {"Black Tide": 4}}}},
        {"items": {"loot": {"name": "Scroll", "kind": "scroll", "spell": "Black Tide"}}},
    ],
)
def test_a_mage_copies_a_packs_spell_from_a_book_or_scroll_in_hand(found):
    game = Tower(5, ["Sleep"])
    game.do("pack.add", file="cult.toml", text=PACK)
    game.do("creature.update", creature="ana", set={"sheet": found})
    game.always_roll(1)
    game.do("mage.copy", game.player("ana"), creature="ana", spell="Black Tide")
    if game.prompts:
        game.answer(choice="allow")
    game.wait(DAY)
    assert "Black Tide" in game["ana"].spells


@pytest.mark.parametrize(("system", "field"), [("eom", "signature"), ("waystone", "bonus_spells")])
def test_a_player_reads_a_packs_spell_that_is_elsewhere_on_the_sheet(system, field):
    game, player = table(system)
    game.do("creature.update", creature="ana", set={"sheet": {field: ["Black Tide"]}}, force=True)
    assert game.do("spell.needs", player, caster="ana", spell="Black Tide")["range"] == 120
