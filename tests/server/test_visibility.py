"""A change to an unseen field is not even looked at, so no filter may read one."""

import pytest
from msgspec.structs import replace

from spellclock_protocol.events import SPECTATOR, Viewer
from spellclock_protocol.state import ONLY
from spellclock_server.projection.visibility import UNSEEN, visible_part
from tests.game import Game


class Unreadable:
    """It fails when it is tested, compared, searched or copied into a view."""

    def __bool__(self):
        raise AssertionError("A filter read an unseen field.")

    __eq__ = __iter__ = __contains__ = None
    __hash__ = None


@pytest.mark.parametrize("field", sorted(UNSEEN["creatures"]))
def test_a_strangers_view_of_a_creature(field):
    game = Game()
    game.add("orc", at=[1, 1], conditions=["prone"])
    game.fight(orc=10)
    orc = game["orc"]
    assert visible_part("creatures", replace(orc, **{field: Unreadable()}), SPECTATOR) == visible_part(
        "creatures", orc, SPECTATOR
    )


@pytest.mark.parametrize(
    ("kind", "id", "changes"),
    [("effects", "fire", {"tick": 77, "memory": {"seen": 1}}), ("clock", ONLY, {"place": (7,), "entry": (1, 7)})],
)
def test_even_an_owners_view_of_an_effect_or_the_clock(kind, id, changes):
    game = Game()
    game.add("ana")
    game.do("effect.add", id="fire", name="Fire", target="ana", each_round=[{"do": "damage", "amount": 1}])
    record, owner = game.table.state.kinds[kind][id], Viewer(owns=frozenset([game["ana"].key]))
    assert changes.keys() == UNSEEN[kind]
    assert visible_part(kind, replace(record, **changes), owner) == visible_part(kind, record, owner) is not None
