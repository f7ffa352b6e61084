import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellclock_protocol.refusal import Refusal
from spellclock_rules.engine.chance.formulas import MAX_VALUE, parse


def highest(text, **values):
    return parse(text).value(lambda sides: sides, values)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2d6+3", 15),
        ("D20 − 1", 19),
        ("1d6 per level, at most 10", 60),
        ("2d4 per 3 levels", 32),
        ("1d8 + 1 per level, at most 5", 13),
        ("1d6 per level at most 5d6 + 1", 31),
        ("d%", 100),
        ("2 + 3 * 4", 14),
        ("-level / 2", -7),
        ("min(level, 10)d6", 60),
        ("(level / 2)d(4 + 4)", 48),
        ("max(1, 1d4 - 9)", 1),
        ("1 / (level - 13)", 0),
    ],
)
def test_formulas(text, value):
    assert highest(text, level=13) == value


@pytest.mark.parametrize("text", ["", "2d6+", "1d0", "2 3", "(1", "min(1,", "__import__('os')", "²", "(" * 50 + "1"])
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal):
        parse(text)


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from([*"0129d%+-*/(),x ²٣", "min(", "999", "level"]), max_size=14).map("".join))
def test_any_text_gives_a_bounded_number_or_a_refusal(text):
    try:
        value = highest(text, level=5)
    except Refusal as refusal:
        assert refusal.code in ("invalid", "limit")
    else:
        assert abs(value) <= MAX_VALUE
