"""Another package's game that says only what the first release asked of one plays as it did then."""

from typing import ClassVar

import pytest

from spellclock_rules import catalog
from spellclock_rules.engine import game as engine
from spellclock_rules.engine.chapter import Chapter
from spellclock_rules.engine.creatures.wounds import mend, wound
from spellclock_rules.games.d20 import GAME as D20
from tests.game import Game
from tests.rules.engine.trial import Trial


class Plain(engine.Game):
    name = "plain"
    chapter = Chapter()
    conditions: ClassVar = {
        "dead": engine.ConditionRule(),
        "prone": engine.ConditionRule(),
        "winded": engine.ConditionRule(one_action=True),
    }

    def vital_conditions(self, play, creature):
        return ("dead",) if creature.hp <= 0 else ()

    def stats(self, play, id, creature):
        return {}

    def explain(self, play, id, stat, against):
        return []

    def bonus_hp(self, creature):
        return 0

    def roll_initiative(self, play, creature):
        return 1

    def hurt(self, play, scope, creature, blow):
        wound(play, scope, creature, blow)

    def heal(self, play, scope, id, amount):
        mend(play, scope, id, amount, 0)

    def rested(self, play, id, seconds):
        pass

    def casting_checks(self, play, caster, spell, distractions):
        return []


Plain.chapter.know("ability", ["might"])
Plain.chapter.know("damage type", ["fire"])
STING = {"name": "Sting", "range": "close", "steps": [{"do": "damage", "amount": 3}]}


def table(monkeypatch, name, base):
    own = type("Own", (Trial,), {"name": name, "game": base})
    own.__abstractmethods__ = frozenset()
    entry_point = type("EntryPoint", (), {"load": lambda self: own()})()
    monkeypatch.setattr(catalog, "system_names", lambda: [name])
    monkeypatch.setattr(catalog, "entry_points", lambda group: {name: entry_point})
    game = Game(name)
    game.add("ana", at=[1, 1], classes={"mage": 4}, alignment="CE")
    game.add("orc", at=[8, 1])
    return game


@pytest.fixture
def game(monkeypatch):
    return table(monkeypatch, "plain", Plain())


def test_it_has_the_classic_round_and_ranges(game):
    assert game.view()["table"]["round_seconds"] == 6
    game.do("spell.cast", caster="ana", spell=STING, targets=["orc"])
    game.do("creature.move", creature="orc", to=[9, 1])
    assert "35 ft" in game.refused("spell.cast", caster="ana", spell=STING, targets=["orc"]).message


def test_it_has_the_classic_actions(game):
    player = game.player("ana")
    game.fight(ana=2, orc=1)
    game.do("condition.add", creature="ana", condition="winded")
    game.do("spell.cast", player, caster="ana", spell=STING, targets=["orc"])
    game.do("spell.cast", player, caster="ana", spell=STING | {"action": "swift"}, targets=["orc"])
    assert "used its action" in game.refused("spell.cast", player, caster="ana", spell=STING, targets=["orc"]).message
    assert "used its action" in game.refused("creature.move", player, creature="ana", to=[1, 4]).message


def test_another_spell_ends_concentration(game):
    game.do("effect.add", name="Hum", target="orc", caster="ana", concentration=True)
    game.do("spell.cast", caster="ana", spell=STING, targets=["orc"])
    assert game.effect_names == []


def test_its_creatures_have_a_type_and_an_alignment(game):
    game.do("effect.add", name="Trip", target="ana", conditions=["prone"], affects=["humanoid+chaotic+evil"])
    assert game["ana"].conditions == ("prone",)


def test_a_systems_own_code_may_still_lend_a_weapon_a_tag(monkeypatch):
    game = table(monkeypatch, "smith", D20)
    game.add("wight", at=[2, 1], dr=[{"value": 5, "bypass": ["magic"]}])
    oil = {"name": "Oil", "range": "personal", "steps": [{"do": "effect", "tags": ["weapon:magic"]}]}
    game.do("spell.cast", caster="ana", spell=oil)
    game.always_roll(15)
    game.do("creature.attack", creature="ana", target="wight", weapon={"name": "Axe", "bonus": 5, "damage": 8})
    assert game["wight"].hp == 22
