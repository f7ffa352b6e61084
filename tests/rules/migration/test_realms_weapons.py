"""A Hand spell that a weapon was carrying when the first release stored it."""

from tests.rules.migration.test_realms import FIFTH_LEVEL, released
from tests.rules.systems.realms.support import table

PLAN = {"recipe": {"shapes": {"hand": {}}, "effects": {"force": {}}}, "level": 0, "caster_level": 10, "dc": 10}


def test_it_lands_under_its_own_name():
    resume = {"do": "realms_resume", "name": "Jolt", "then": [{"do": "realms_land", "plan": PLAN, "struck": True}]}
    game = released(table(), sword={"caster": "ana", "magic": FIFTH_LEVEL, "on_end": [resume]})
    game.do("effect.remove", effect="sword")
    assert any("4 force damage from Jolt" in line for line in game.told())
