"""Lengths of time, as people and books give them."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from rules.clock import SEGMENTS, TURN_SECONDS
from rules.errors import Refusal
from rules.rolls import Roll
from rules.words import counted

Unit = Literal["segment", "round", "turn", "minute", "hour", "day"]
_SECONDS = {"turn": TURN_SECONDS, "minute": 60, "hour": 3600, "day": 86_400}
_SHORT = {"rd": "round", "rnd": "round", "hr": "hour"}
_IN_DAYS = {"week": 7, "month": 30, "year": 365}
_SHAPE = re.compile(r"(an? |one |.*[\d)]) ?([a-z]+?)s?\.?", re.ASCII)


class Duration(NamedTuple):
    length: Roll
    unit: Unit


def parse(text: str) -> Duration:
    """ "3 rounds", "2d4 turns", "an hour"."""
    found = _SHAPE.fullmatch(" ".join(text[:60].lower().split()))
    word = _SHORT.get(found[2], found[2]) if found else ""
    units: list[Unit] = ["day"] if word in _IN_DAYS else [unit for unit in get_args(Unit) if unit.startswith(word)]
    if not found or not units:
        raise Refusal("Give the duration as a number or dice, and a unit: 4 segments, 2d4 rounds, 1 turn or 2 hours.")
    roll = Roll.parse("1" if found[1].strip() in ("a", "an", "one") else found[1])
    days = _IN_DAYS.get(word, 1)
    return Duration(roll._replace(times=roll.times * days, plus=roll.plus * days), units[0])


def spelt(seconds: int, units: Mapping[str, int]) -> str:
    """As in "2 hours 5 minutes". The units come with their seconds, the longest first."""
    parts = []
    for unit, each in units.items():
        number, seconds = divmod(seconds, each)
        parts += [counted(number, unit)] * bool(number)
    return " ".join(parts) or "no time"


def ticks(length: int, unit: Unit, round_seconds: int) -> int:
    if unit in _SECONDS:
        return length * _SECONDS[unit] * SEGMENTS // round_seconds
    return length * (SEGMENTS if unit == "round" else 1)
