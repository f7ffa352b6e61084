"""The paired games, field by field: whatever a player sends, what it tells them for nothing depends on no secret."""

import random
from collections import defaultdict

import pytest
from msgspec import defstruct, inspect
from msgspec.structs import replace

from spellclock_rules.table import Table
from tests.simulation.author import SYSTEMS, Author, demo
from tests.simulation.pairs import Pairs, copy_with
from tests.simulation.player_fields import Prober, Unexercised, paths_in, player_commands
from tests.simulation.powers import POWERS, with_power

AT_THE_ENVOY = {
    "eom": [
        {"spell": {"lists": {"Dispel Magic": {"power": 1}}, "range": "short"}, "options": {"dispel": "glow"}},
        {"spell": "Lightning Trap", "trigger": {"on": "hp_below", "value": 500}},
    ],
}
"""Casts whose checks a spell drawn at random would seldom reach."""


def scene(system, spent=None):
    """The demo, with its first mage played. With `spent` it is the mage's turn, and those actions are used."""
    author = Author(0, system)
    hero = next(id for id in author.known if author.cast[id]["side"] == "party")
    commands = [command for command in demo(system) if command["op"] != "combat.start"]
    if spent is not None:
        commands.append({"op": "combat.start", "initiative": {hero: 1}})
    table = copy_with(Table.new("Pairs", system), commands)
    if spent:
        mage = table.state.creatures[hero]
        table.state.put("creatures", hero, replace(mage, turn=replace(mage.turn, spent=spent)))
    return Pairs(table, [hero]), author


def probe(prober, op, kind, path, base):
    """A command that has the field at this path, and otherwise what `base` has."""
    written = prober.value(kind, op, path)
    return {"op": op} | written | base | ({path[0]: written[path[0]]} if path else {})


def has(value, path):
    if isinstance(value, list):
        return any(has(item, path) for item in value)
    return not path or (isinstance(value, dict) and path[0] in value and has(value[path[0]], path[1:]))


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_field_of_a_players_command_is_an_oracle(system, long):
    dice, sent, reached = random.Random(system), defaultdict(set), set()
    commands = player_commands(system)
    scenes = [scene(system, spent) for spent in (None, (), ("standard",))]
    probers = [Prober(dice, system, pairs, author.known[pairs.heroes[0]]) for pairs, author in scenes]
    for op, kind in commands.items():
        aimed = {"targets": ["envoy"]} if ("targets",) in paths_in(system, kind) else {}
        for path in [(), *paths_in(system, kind)] * (20 if long else 1):
            which = dice.randrange(len(scenes))
            command = probe(probers[which], op, kind, path, aimed if dice.random() < 0.7 else {})
            if scenes[which][0].ask(command) != "invalid":
                reached.add(op)
            if has(command, path):
                sent[op].add(path)
    assert {op: {(), *paths_in(system, kind)} - sent[op] for op, kind in commands.items()} == {
        op: set() for op in commands
    }
    assert len(reached) > 0.7 * len(commands), "most commands must get as far as the rules"


@pytest.mark.parametrize("spent", [None, ("standard",)])
@pytest.mark.parametrize("system", SYSTEMS)
def test_no_spell_of_the_library_is_an_oracle(system, spent, long):
    pairs, author = scene(system, spent)
    (hero,), (x, y) = pairs.heroes, pairs.at
    library = author.library if long else author.sample(author.library, min(8, len(author.library)))
    casts = [*({"spell": name} for name in (*author.known[hero][:6], *library)), *AT_THE_ENVOY.get(system, ())]
    codes = {
        pairs.ask({"op": op, "caster": hero} | cast | aim)
        for cast in casts
        for op in ("spell.preview", "spell.cast")
        for aim in ({"targets": ["envoy"]}, {"origin": [x + 3, y]})
    }
    assert None in codes


@pytest.mark.parametrize("op", POWERS)
def test_no_use_of_a_running_spell_is_an_oracle(op):
    game, effect = with_power(op)
    system, pairs = game.table.state.table.system, Pairs(game.table, ["mage", "friend"])
    kind, prober = player_commands(system)[op], Prober(random.Random(op), system, pairs, ["Spell"])
    base = {"effect": effect} | POWERS[op].fields
    assert pairs.ask({"op": op} | base) is None
    for path in paths_in(system, kind):
        for _ in range(2):
            pairs.ask(probe(prober, op, kind, path, base))


def test_a_new_field_fails_the_pairs_until_it_is_given_a_meaning():
    pairs, _ = scene("eom")
    kind = inspect.type_info(defstruct("Bribe", [("creature", str), ("accomplice", str | None, None)]))
    assert ("accomplice",) in paths_in("eom", kind)
    with pytest.raises(Unexercised, match="accomplice"):
        probe(Prober(random.Random(0), "eom", pairs, ["Spell"]), "bribe", kind, ("accomplice",), {})
