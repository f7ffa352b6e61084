import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spellclock_protocol.definitions import Trigger, Ward
from spellclock_protocol.records import Clock, Combat, Creature, Effect, Pool, Sight, Turn
from spellclock_protocol.state import ONLY, Records, patches
from spellclock_protocol.values import Area, Modifier

ORC = Creature(
    key="k",
    name="Orc",
    hp=5,
    max_hp=5,
    temp_hp=0,
    nonlethal=0,
    map="main",
    elevation=0,
    size="medium",
    health="unhurt",
    conditions=(),
    stats={"ac": 13},
)
BLESS = Effect(name="Bless", kind="effect", order=1, began=0)
FIGHT = Combat(round=1, second=0, turn_id="a", first_turn_id="a", order=("orc",))

small = st.integers(0, 2)
names = st.sampled_from("ab")
notes = st.dictionaries(names, small | st.dictionaries(names, small))


def variants(record, **fields):
    """The record with some of these fields replaced, so that it shares the rest, as in play."""
    return st.fixed_dictionaries({}, optional=fields).map(lambda changed: replace(record, **changed))


creatures = variants(
    ORC,
    hp=small,
    temp_hp=small,
    hidden=st.booleans(),
    alias=st.none() | names,
    at=st.none() | st.tuples(small, small),
    conditions=st.lists(names, max_size=2).map(tuple),
    stats=st.dictionaries(names, small),
    pools=st.dictionaries(names, st.builds(Pool, value=small, max=small)),
    turn=st.none() | variants(Turn(initiative=1, place=(1,)), delaying=st.booleans(), group=st.none() | names),
    memory=notes,
)
effects = variants(
    BLESS,
    ends=st.none() | small,
    place=st.lists(small, max_size=2).map(tuple),
    modifiers=st.lists(st.builds(Modifier, stat=names, value=small), max_size=2).map(tuple),
    ward=st.none() | st.builds(Ward, points=small),
    trigger=st.none() | variants(Trigger(on="dies"), count=st.integers(1, 2), then=st.just(({"do": "heal"},))),
    area=st.none() | variants(Area(shape="burst"), radius=small, toward=st.just("n") | st.tuples(small, small)),
    sight=st.none() | variants(Sight(), everyone=st.booleans(), concealed=st.dictionaries(names, names)),
    memory=notes,
)
tables = st.fixed_dictionaries(
    {
        ("clock", ONLY): variants(Clock(seconds=0, offset=0), seconds=small, entry=st.none() | st.tuples(small, small)),
        ("combat", ONLY): st.none() | variants(FIGHT, round=small, current=st.none() | names),
        ("creatures", "orc"): st.none() | creatures,
        ("creatures", "elf"): st.none() | creatures,
        ("effects", "bless"): st.none() | effects,
    }
)


def records_of(table):
    records = Records()
    for (kind, id), record in table.items():
        records.put(kind, id, record)
    return records


def stored(plain):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(plain))


@settings(derandomize=True)
@given(tables, tables)
def test_a_patch_and_its_inverse_lead_there_and_back(before, after):
    changes = [(*where, before[where], after[where]) for where in before if before[where] is not after[where]]
    patch, inverse = map(stored, patches(changes))
    records = records_of(before)
    records.apply(patch)
    assert records.kinds == records_of(after).kinds
    records.apply(inverse)
    assert records.kinds == records_of(before).kinds


@settings(derandomize=True, max_examples=30)
@given(tables)
def test_a_stored_state_loads_as_it_was(table):
    records = records_of(table)
    assert Records(stored(records.plain())).kinds == records.kinds


def test_a_patch_holds_only_the_fields_that_changed():
    hurt = replace(ORC, hp=2, hidden=True, stats={"ac": 13})
    assert patches([("creatures", "orc", ORC, hurt)]) == (
        {"creatures": {"orc": {"hp": 2, "hidden": True}}},
        {"creatures": {"orc": {"hp": 5, "hidden": None}}},
    )


def test_an_equal_record_makes_no_patch():
    assert patches([("creatures", "orc", ORC, replace(ORC, stats={"ac": 13}))]) == ({}, {})


def test_apply_reports_each_change_and_leaves_the_old_record_alone():
    records = records_of({("creatures", "orc"): ORC, ("combat", ONLY): FIGHT})
    assert records.apply({"creatures": {"orc": {"stats": {"ac": 9}}}, "combat": None}) == [
        ("creatures", "orc", ORC, replace(ORC, stats={"ac": 9})),
        ("combat", ONLY, FIGHT, None),
    ]
    assert ORC.stats == {"ac": 13}
    assert records.combat is None
