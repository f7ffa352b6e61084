"""SagaBorn's running effects, as the first release stored them."""

from spellclock_rules.table import Table
from tests.game import as_stored
from tests.rules.systems.sagaborn.mages import cast, table

MAGIC = {"system": "sagaborn", "level": 2, "caster_level": 8, "dc": 16}


def released(game, **effect):
    """Go on from the table as it is, with this effect of Ana's, stored by the release."""
    stored = as_stored(game.table.state.plain())
    del stored["table"]["rules_version"]
    usual = {"name": "Old", "kind": "effect", "order": 1, "began": 0, "caster": "ana", "magic": MAGIC}
    stored["effects"] = {"old": usual | ({} if "area" in effect else {"target": "orc"}) | effect}
    game._stored, game.table = stored, Table(as_stored(stored))
    game._views.clear()
    return game


def test_a_ward_keeps_what_it_has_stopped_this_round_and_in_all():
    ward = {"do": "saga_absorb", "against": ["fire"], "per_round": 12, "total": 20, "duration": {"hours": 1}}
    game = released(table(), tags=["absorbs"], values={"left": 11}, memory={"absorbs": ward, "round": 0, "used": 9})
    game.do("creature.damage", creature="orc", amount=10, type="fire")
    assert (game["orc"].hp, game.effects["old"]["values"]) == (93, {"left": 8})


def test_wounds_are_still_shared():
    game = released(table(), tags=["shares_wounds"])
    game.do("creature.damage", creature="orc", amount=10)
    assert (game["orc"].hp, game["ana"].hp) == (95, 55)


def test_a_shelter_still_stops_ravaging():
    game = released(table("Shield", pools={"mana": 0}), tags=["stops_ravaging"])
    cast(game, "Shield", options={"draw": "ravage_near"})
    assert game["orc"].hp == 100 and game.happened("sheltered")


def test_spell_immunity_keeps_its_spells():
    magic, turn = MAGIC | {"details": {"named": ["Mage Fire"]}}, {"on": "targeted", "then": [{"do": "saga_turn_spell"}]}
    game = released(table("Mage Fire"), magic=magic, reactions=[turn])
    cast(game, "Mage Fire", "orc")
    assert game["orc"].hp == 100 and game.happened("spell_turned")


def test_held_charges_keep_their_range_and_are_still_lost_to_another_spell():
    use = {"on": "word", "text": "Used.", "then": [{"do": "saga_use", "then": [{"do": "damage", "amount": 3}]}]}
    held = {"target": "ana", "tags": ["charges", "held_charge"], "values": {"left": 3, "feet": 50}, "reactions": [use]}
    game = released(table("Shield", foe={"at": [9, 1]}), **held)
    game.do("sagaborn.use", effect="old", target="orc")
    assert (game["orc"].hp, game.effects["old"]["values"]["left"]) == (97, 2)
    cast(game, "Shield")
    assert game.effect_names == ["Shield"]
