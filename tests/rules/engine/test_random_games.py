"""Seeded games of random commands. `Game` checks the patches; here a reloaded twin and a recount check the rest."""

import json
import random
from functools import partial

import pytest

from spellclock_protocol.events import GM
from spellclock_protocol.refusal import Refusal
from spellclock_rules.engine.creatures.settle import settle
from spellclock_rules.engine.play import Play
from spellclock_rules.engine.space.areas import is_lasting, lie_of
from spellclock_rules.engine.subjects import sight_of
from spellclock_rules.table import Table
from spellclock_server.projection import tell
from tests.game import Game, as_stored

IDS = ["ana", "bo", "orc", "rat", "lurker"]
CONDITIONS = ["prone", "stunned", "invisible", "shaken", "paralyzed", "exhausted", "dead"]
HAPPENINGS = ["damaged", "dies", "condition", "attacked", "targeted", "spell_cast", "approaches", "moves", "hits"]


class Writer(random.Random):
    """Writes commands, most of them legal."""

    def square(self):
        return [self.randrange(8), self.randrange(8)]

    def some(self, chance, **fields):
        return {name: value for name, value in fields.items() if self.random() < chance}

    def steps(self, depth=0):
        inner = self.steps(depth + 1) if depth < 2 else []
        rounds = {"rounds": self.randint(1, 3)}
        kinds = [
            {"do": "damage", "amount": "1d6", "nonlethal": self.random() < 0.2},
            {"do": "heal", "amount": "1d8"},
            {"do": "condition", "condition": self.choice(CONDITIONS[:-1]), "duration": rounds},
            {"do": "modifier", "stat": self.choice(["con", "ac", "dex"]), "value": "1d4 - 2", "duration": rounds},
            {"do": "save", "save": "ref", "half": inner},
            {"do": "attack", "hit": inner},
            {"do": "effect", "duration": rounds, "each_round": inner, "on": self.choice(["each", "area", "caster"])},
            {"do": "effect", "duration": rounds, "on_end": inner, "linked": True},
            {"do": "each", "who": self.choice(["other", "caster"]), "then": inner},
            {"do": "prompt", "text": "Well?", "blocking": self.random() < 0.5, "ask": "subject", "then": inner},
            {"do": "move", "feet": 10, "direction": self.choice(["away", "n"])},
            {"do": "summon", "creature": {"name": "Wolf", "hp": 4}, "duration": rounds},
            *({"do": do} for do in ("foil", "end", "spare", "dispel", "revive")),
        ]
        return self.sample(kinds, self.randint(1, 2))

    def creature(self, id):
        sling = {"name": "Sling", "bonus": 2, "damage": "1d4", "range": 50}
        fields = {"hp": 40, "at": self.square(), "hidden": id == "lurker", "attacks": [sling]}
        return {"op": "creature.add", "id": id, "name": id} | fields

    def area(self):
        place = self.choice([{"origin": self.square()}, {"anchor": self.choice(IDS)}])
        return {"shape": self.choice(["burst", "emanation", "spread"]), "radius": self.choice([5, 10])} | place

    def effect(self):
        fields = self.some(
            0.3, each_round=self.steps(), on_expire=self.steps(), caster=self.choice(IDS), caster_level=3
        )
        fields |= self.some(0.15, secret=True, timing="turn_end", conditions=[self.choice(CONDITIONS[:-1])])
        fields |= self.some(0.3, modifiers=[{"stat": "con", "value": 2}]) | self.some(0.05, antimagic=True)
        happenings = HAPPENINGS
        if self.random() < 0.5:
            fields |= {"area": self.area()} | self.some(0.4, on_enter=self.steps(), on_leave=self.steps())
            happenings = [*HAPPENINGS, "enters", "entering", "leaves"]
        else:
            fields["target"] = self.choice(IDS)
        trigger = {"on": self.choice(happenings), "then": self.steps()}
        fields |= self.some(0.4, trigger=trigger, reactions=[trigger])
        return {"op": "effect.add", "name": "Effect", "duration": {"rounds": self.randint(1, 12)}} | fields

    def raw_cast(self, caster, target):
        spell = {"name": "Spell", "range": 60, "steps": self.steps()} | self.some(0.3, time={"rounds": 1})
        burst = {"spell": spell | {"area": {"shape": "burst", "radius": 10}}, "origin": self.square()}
        return {"op": "spell.cast", "caster": caster} | self.choice([burst, {"spell": spell, "targets": [target]}])

    def command(self, view):
        id, other = self.choice(IDS), self.choice(sorted(view["creatures"]) or IDS)
        if id not in view["creatures"]:
            return self.creature(id)
        if view["prompts"] and self.random() < 0.6:
            prompt_id = self.choice(sorted(view["prompts"]))
            choices = view["prompts"][prompt_id].get("choices")
            answer = {"op": "prompt.answer", "prompt": prompt_id} | ({"choice": choices[-1]} if choices else {})
            return answer | {"choice": "act"} if choices and "act" in choices else answer
        attack = {"op": "creature.attack", "creature": view.get("combat", {}).get("current", id), "target": other}
        commands = [
            {
                "op": "creature.update",
                "creature": other,
                "set": self.choice([{"hp": 40}, {"hp": 3}, {"size": "large"}, {"at": None}]),
            },
            *[{"op": "creature.move", "creature": other, "to": self.square()}] * 2,
            {"op": "creature.damage", "creature": other, "amount": "2d8"},
            {
                "op": self.choice(["condition.add", "condition.remove"]),
                "creature": other,
                "condition": self.choice(CONDITIONS),
            },
            attack,
            self.effect,
            self.effect,
            partial(self.raw_cast, id, other),
            {"op": "combat.start"} | self.some(0.3, surprised=[other]),
            {
                "op": self.choice(["combat.join", "combat.leave", "turn.act", "turn.act", "creature.remove"]),
                "creature": other,
            },
            {"op": self.choice(["turn.delay", "combat.end"])},
            {"op": "turn.ready", "trigger": {"on": self.choice(HAPPENINGS)}, "action": attack},
            {"op": "time.advance", "seconds": self.randint(1, 20)},
            {"op": "wall.add", "id": self.choice("ab"), "points": [self.square(), self.square()]},
            {"op": "wall.remove", "wall": self.choice("ab")},
            {"op": "effect.remove", "effect": self.choice(sorted(view["effects"]) or ["none"])},
            *[{"op": "turn.next"} if "combat" in view else {"op": "time.advance", "seconds": 6}] * 2,
        ]
        command = self.choice(commands)
        return command() if callable(command) else command  # Steps take long to write, so only on demand.


def outcome(game, command):
    try:
        return game.do(**command), game.told(last=True)
    except Refusal as refusal:
        return refusal.code


def check_derived_fields(game):
    table = Table(as_stored(game.table.state.plain()))
    play = Play(table.state, table.rules, GM, game.dice, game.seating)
    for effect in play.effects.values():
        assert effect.sight == sight_of(play, effect)
        if is_lasting(effect):
            assert (effect.cover, effect.inside) == lie_of(play, effect.area, effect.memory.get("seen_from"))
    play.restat.update(play.creatures)
    settle(play)
    assert as_stored(table.state.plain()) == as_stored(game.table.state.plain())
    if (combat := table.state.combat) and combat.order and not any(prompt.blocking for prompt in game.prompts):
        assert combat.current in combat.order


def play_randomly(game, twin, seed, commands):
    writer = Writer(seed)
    for one in (game, twin):
        one.dice.__init__(seed)
        one.add("hero", at=[0, 0])
    hero = game.player("hero", real_dice=seed % 3 == 0)
    twin.player("hero", real_dice=seed % 3 == 0)
    for _ in range(commands):
        command = writer.command(game.view())
        twin.reload()
        result = outcome(game, command)
        assert result == outcome(twin, command), command
        if not isinstance(result, str) and writer.random() < 0.05:
            game.undo()
            twin.undo()
        assert game.view() == twin.view(), command
        check_derived_fields(game)
        assert "lurker" not in json.dumps([game.view(hero), tell(game.last_events, hero)])


@pytest.mark.parametrize("seed", range(6))
def test_a_random_game_stays_consistent(game, seed):
    play_randomly(game, Game("trial"), seed, commands=150)
