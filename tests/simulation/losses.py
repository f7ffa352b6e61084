"""Takes one thing away from a table, gives its id to something new, and checks that play goes on."""

import json

from spellclock_rules.table import Seating, Table
from tests.simulation.stages import Run, uses

_DAY = 86_400
_MOST_PROMPTS = 300
_ELSEWHERE = "elsewhere"


def _names_nothing(run, id):
    """No waiting work may take the newcomer for what had its id."""
    plain = run.state.plain()
    for record in (*plain["effects"].values(), *plain["prompts"].values()):
        assert f'"{id}"' not in json.dumps(record), f"{id} is still named by {record}"


def _newcomer(run, id):
    run.do("creature.add", id=id, name="Newcomer", hp=77, map=run.do("map.add", name="Far away")["id"])
    _names_nothing(run, id)


def remove_creature(run, id):
    run.do("creature.remove", creature=id)
    if id not in run.state.creatures:
        _newcomer(run, id)


def kill(run, id):
    run.do("condition.add", creature=id, condition="dead")


def clear_the_fallen(run, id):
    kill(run, id)
    run.tries("creature.clear", party=True)


def remove_effect(run, id):
    run.do("effect.remove", effect=id)
    run.do("effect.add", id=id, name="Newcomer")
    _names_nothing(run, id)


def _leave(run, id):
    run.do("map.add", id=_ELSEWHERE, name="Elsewhere")
    run.do("map.switch", map=_ELSEWHERE)


def _new_map(run, id):
    run.do("map.add", id=id, name="Newcomer")
    _names_nothing(run, id)


def remove_map(run, id):
    """Those on it leave first."""
    _leave(run, id)
    for creature in sorted(other for other, one in run.state.creatures.items() if one.map == id):
        run.tries("creature.update", creature=creature, set={"map": _ELSEWHERE}, force=True)
    if not run.tries("map.remove", map=id):
        run.do("map.remove", map=id, clear=True)
    _new_map(run, id)


def remove_map_whole(run, id):
    _leave(run, id)
    run.do("map.remove", map=id, clear=True)


def clear_map(run, id):
    run.do("map.clear", map=id)


def remove_pack(run, file):
    """Its casters can still be levelled."""
    if run.tries("pack.remove", file=file):
        for id, creature in sorted(run.state.creatures.items()):
            more = {"classes": {name: level + 1 for name, level in creature.classes.items()}, "feats": ["Luck"]}
            run.do("creature.update", creature=id, set=more, force=True)


def change_numbers(run, id):
    """Returns a check that they outlast every spell."""
    abilities = dict.fromkeys(run.table.rules.words["ability"], 15)
    run.do("creature.update", creature=id, set={"max_hp": 321, "abilities": abilities}, force=True)

    def check():
        if creature := run.state.creatures.get(id):
            assert (creature.max_hp - creature.bonus_hp, creature.abilities) == (321, abilities)

    return check


_LOSSES = {
    "creatures": (remove_creature, kill, clear_the_fallen, change_numbers),
    "effects": (remove_effect,),
    "maps": (remove_map, remove_map_whole, clear_map),
    "packs": (remove_pack,),
}


def losses_of(plain):
    """Pairs of a loss and an id. A few records of each kind will do, and an unused map has nothing to lose."""
    in_use = {plain["table"]["map"], *(creature["map"] for creature in plain["creatures"].values())}
    records = {kind: list(plain[kind]) for kind in _LOSSES}
    records["maps"] = [id for id in records["maps"] if id != "main" or id in in_use]
    records["effects"] = [id for id in records["effects"] if plain["effects"][id]["kind"] != "upkeep"]
    return [(loss, id) for kind, losses in _LOSSES.items() for id in records[kind][:5] for loss in losses]


def survive(plain, loss, id, seed):
    run = Run(Table(plain), f"loss {seed}", Seating())
    check = loss(run, id)
    _answer_all(run)
    for op, fields in list(uses(run)):
        run.tries(op, **fields)
        _answer_all(run)
    for _ in range(7):
        if run.state.combat:
            run.do("turn.next")
            _answer_all(run)
    for effect in run.effects("contingency"):
        run.tries("effect.fire", effect=effect)
        _answer_all(run)
    if run.state.combat:
        run.do("combat.end")
        _answer_all(run)
    _wait(run, 30)
    for effect in run.effects("effect", "condition"):  # An hour of a spell's rounds would show nothing new.
        if effect in run.state.effects and run.state.effects[effect].each_round:
            run.do("effect.remove", effect=effect)
            _answer_all(run)
    _wait(run, 2 * _DAY)
    while effects := run.effects("effect", "condition", "casting", "contingency"):
        run.do("effect.remove", effect=effects[0])
        _answer_all(run)
    if check:
        check()


def _wait(run, seconds):
    until = run.state.clock.seconds + seconds
    while (left := until - run.state.clock.seconds) > 0:
        run.do("time.advance", seconds=left)
        _answer_all(run)
        assert until - run.state.clock.seconds < left, "the clock stands still"


def _answer_all(run):
    for _ in range(_MOST_PROMPTS):
        if not run.state.prompts:
            return
        run.answer(min(run.state.prompts))
    raise AssertionError("the questions never end")
