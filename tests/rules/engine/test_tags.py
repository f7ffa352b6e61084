"""A tag that once switched behaviour is refused, where it would now be ignored."""

import pytest

from spellclock_rules import catalog
from tests.game import Game

OLD = {
    "ends_on_attack": "ends_on_attack = true",
    "until_attack": "ends_on_attack = true",
    "peaceful": "ends_on_attack = {",
    "realms:fragile": "ends_on_attack = {",
    "extra_action": "standard_actions",
    "realms:haste": "standard_actions",
    "one_action": "single_action",
    "weapon:silver": "weapon_tags",
    "instantaneous": "undispellable = true",
    "downtime": "downtime = true",
    "summoned": "summoned = true",
    "fleeting": "ends_with_fight = true",
}


def pack(step):
    return f'[[spells]]\nname = "Veil"\nsteps = [{{ do = "each", then = [{step}] }}]'


@pytest.mark.parametrize("system", catalog.system_names())
def test_every_table_names_the_field_to_write(system):
    game = Game(system)
    game.add("ana")
    for tag, field in OLD.items():
        refusals = [
            game.refused("effect.add", name="Veil", target="ana", tags=["mine", tag]),
            game.refused("pack.add", file="a.toml", text=pack(f'{{ do = "effect", tags = ["{tag}"] }}')),
            game.refused("pack.add", file="a.toml", text=pack(f'{{ do = "end", tags = ["{tag}"] }}')),
        ]
        assert all(f"{tag!r} is now a field" in one.message and field in one.message for one in refusals)


def test_other_tags_are_free_and_end_finds_effects_by_tag_or_field(game):
    game.add("ana")
    game.do("effect.add", name="Venom", target="ana", tags=["poison", "weapon", "my:own"])
    game.do("effect.add", name="Veil", target="ana", ends_on_attack=True)
    game.do("effect.add", name="Luck", target="ana")
    for end, left in (({"having": ["ends_on_attack"]}, ["Luck", "Venom"]), ({"tags": ["my:own"]}, ["Luck"])):
        game.do(
            "spell.cast", caster="ana", spell={"name": "Purge", "range": "personal", "steps": [{"do": "end"} | end]}
        )
        assert game.effect_names == left
