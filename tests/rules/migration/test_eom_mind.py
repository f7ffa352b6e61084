"""Illusions, antimagic, summonings and dispels, stored as the first release stored them."""

from spellclock_protocol.patch import merge
from tests.game import Game, as_stored

MAGIC = {"system": "eom", "caster_level": 5, "level": 1, "dc": 15}


def stored(system="eom", **kinds):
    """A table with Ana and an orc, at which these records were left by the release."""
    game = Game(system)
    game.add("ana", at=[1, 1], side="party")
    game.add("orc", at=[3, 1], side="foes")
    state = as_stored(game.table.state.plain())
    state["table"].pop("rules_version")
    keys = {id: creature["key"] for id, creature in state["creatures"].items()}
    records = {kind: make(keys) for kind, make in kinds.items()}
    game._stored = merge(state, records)
    game.reload()
    game._views.clear()
    return game


def effect(name, order=1, **fields):
    return {"name": name, "kind": "effect", "order": order, "began": 0, "magic": MAGIC, **fields}


def test_an_illusion_keeps_its_force_and_who_disbelieved_it():
    tags = ["illusion", "range:30", "hurts:40"]
    game = stored(
        effects=lambda keys: {"dog": effect("Dog", target="ana", tags=tags, memory={"disbelieved": [keys["ana"]]})}
    )
    game.always_roll(1)
    game.do("illusion.strike", effect="dog", target="orc", damage=10)
    game.do("illusion.strike", effect="dog", target="ana", damage=10)
    assert (game["orc"].hp, game["ana"].hp) == (26, 30)


def test_a_field_of_antimagic_keeps_its_strength():
    game = stored(effects=lambda _: {"field": effect("Field", target="ana", memory={"antimagic": {"all": 40}})})
    game.do("creature.update", creature="ana", set={"classes": {"mage": 5}, "sheet": {"lists": ["Evoke Fire"]}})
    game.do("spell.cast", caster="ana", spell={"lists": {"Evoke Fire": {}}}, targets=["ana"])
    game.wait(12)
    assert [event["sr"] for event in game.happened("antimagic")] == [40]


def test_a_d20_dispel_still_meets_only_creatures():
    records = {
        "trap": effect("Trap", target="ana", caster="ana", dismissible=True, on_end=[{"do": "dispel"}]),
        "boon": effect("Boon", 2, target="ana", caster="ana"),
        "casting": effect("Casting", 3, target="ana", caster="ana", kind="casting"),
    }
    game = stored("realms", effects=lambda _: records)
    game.do("effect.dismiss", effect="trap")
    assert list(game.table.state.effects) == ["casting"]


def test_the_rest_of_a_summoning_that_a_prompt_held_up_falls_on_those_who_came():
    greet = {
        "do": "eom_greet",
        "since": 0,
        "call": {"do": "eom_call", "bands": [], "then": [{"do": "damage", "amount": 3}]},
    }
    task = {"step": greet, "scope": {"caster": "ana", "aim": {"targets": ["ana"]}}}
    prompt = {"kind": "ruling", "text": "Go on?", "blocking": True, "agenda": [task]}
    game = stored(
        effects=lambda _: {"call": effect("Call", target="orc", caster="ana", tags=["summoned"])},
        prompts=lambda _: {"p": prompt | {"asker": {"step": {"do": "prompt", "text": "Go on?"}, "scope": {}}}},
    )
    game.do("prompt.answer", prompt="p")
    assert (game["orc"].hp, game["ana"].hp) == (27, 30)
