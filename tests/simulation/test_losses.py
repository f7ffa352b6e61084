"""Whatever is taken from under a spell, at whatever stage, no bug shows and nothing needs to be set aside."""

from collections import Counter
from random import Random

import pytest

from tests.simulation.author import SYSTEMS
from tests.simulation.losses import losses_of, survive
from tests.simulation.stages import PACK_SPELL, spells_of, stages

SPELLS_SAMPLED, LOSSES_SAMPLED = 4, 40


def cases(system, spells):
    for seed, spell in enumerate(spells):
        for fighting in (False, True):
            for stage, plain in stages(system, spell, fighting, seed):
                for loss, id in losses_of(plain):
                    yield spell, stage, plain, loss, id, seed


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_spell_survives_any_loss_at_any_stage(system, long, report):
    spells, chance = spells_of(system), Random(system)
    if long:
        chosen = cases(system, spells)
    else:
        spells = [PACK_SPELL, *chance.sample(spells, SPELLS_SAMPLED)]
        chosen = chance.sample(list(cases(system, spells)), LOSSES_SAMPLED)
    counts, cast = Counter(), set()
    for spell, stage, plain, loss, id, seed in chosen:
        try:
            survive(plain, loss, id, seed)
        except Exception as error:
            error.add_note(f"{spell}, {stage}: {loss.__name__} {id}")
            raise
        counts[stage] += 1
        cast.add(str(spell))
    report(f"{system}: {len(cast)} of {len(spells)} spells, {counts.total():,} losses: {dict(counts)}")
    assert counts["waiting"] and counts["running"]
    assert not long or [spell for spell in spells if isinstance(spell, str) and spell not in cast] == []
