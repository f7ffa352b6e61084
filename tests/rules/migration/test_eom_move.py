"""Steps of the first release that have become part of one of Move's."""

import pytest

from tests.rules.migration.test_eom import waiting


@pytest.mark.parametrize(("face", "arrives"), [(20, True), (8, False)])
def test_a_teleport_out_of_sight_still_takes_its_check(face, arrives):
    trip = {"do": "move_trip", "party": ["ana"], "to": [9, 9], "map": "main", "elevation": 0}
    game = waiting({"do": "move_steer", "trip": trip, "dc": 15})
    game.always_roll(face)
    game.answer()
    assert (game["ana"].at == (9, 9)) == arrives


def test_a_merged_guest_steps_out_beside_its_host():
    game = waiting({"do": "transform_emerge", "guest": "orc"})
    for id in ("ana", "orc"):
        game.do("creature.update", creature=id, set={"at": [4, 4]})
    game.answer()
    assert game["ana"].at == (4, 4)
    assert max(abs(at - 4) for at in game["orc"].at) == 1
