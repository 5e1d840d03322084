"""Lengths of time, as people give them."""

import pytest

from rules import Refusal, durations


@pytest.mark.parametrize(
    ("typed", "length", "unit"),
    [
        *[("3 rounds", "3", "round"), ("4 seg", "4", "segment"), ("a turn", "1", "turn"), ("2R", "2", "round")],
        *[("5 rds", "5", "round"), ("6s", "6", "segment"), ("2d4 turns", "2d4", "turn"), ("an hour", "1", "hour")],
        *[("10 min", "10", "minute"), ("1 year", "1x365", "day")],
        *[("1 hour 30 minutes", "90", "minute"), ("1.5 hours", "90", "minute"), ("1h30m", "90", "minute")],
        *[("2 days, and 6 hrs", "54", "hour"), ("1d6x10 minutes", "1d6x10", "minute"), ("2d6h", "2d6", "hour")],
    ],
)
def test_a_duration_is_a_roll_and_a_unit(typed, length, unit):
    read = durations.parse(typed)
    assert (str(read.length), read.unit) == (length, unit)


@pytest.mark.parametrize("typed", ["", "3", "a while", "rounds", "3 fortnights"])
def test_anything_else_is_refused_with_examples(typed):
    with pytest.raises(Refusal, match="2d4 rounds"):
        durations.parse(typed)


@pytest.mark.parametrize("typed", ["2 turns 5 rounds", "1.5 rounds"])
def test_rounds_differ_between_systems_and_so_cannot_be_added_up(typed):
    with pytest.raises(Refusal, match="with no other unit"):
        durations.parse(typed)
