from spellclock_rules.engine.steps.bodily import Damage


async def test_a_bug_in_a_scheduled_step_is_logged_and_time_goes_on(table, monkeypatch, caplog):
    def bug(*_):
        raise KeyError("the lurker")

    gm = await table.join()
    await gm.do("effect.add", name="Rot", target="orc", every=6, each_round=[{"do": "damage", "amount": 1}])
    monkeypatch.setattr(Damage, "run", bug)
    await gm.do("time.advance", seconds=60)
    state = await table.state()
    assert (state["clock"]["seconds"], state["effects"]) == (60, {})
    assert [repr(record.exc_info[1]) for record in caplog.records if record.exc_info] == ["KeyError('the lurker')"]
    assert "lurker" not in str(await table.log())
