"""Names with numbers, and durations."""

import re
from collections.abc import Sequence
from typing import Literal, TypeVar

from bot.parsing import names
from bot.parsing.names import Choice
from rules import Refusal, limits

T = TypeVar("T")
Unit = Literal["segment", "round", "turn"]

_NUMBER_LAST = re.compile(r"(?P<name>.*?)[\s=:]*(?<![\d-])(?P<number>-?\d{1,6})\.?", re.ASCII)
_NUMBER_FIRST = re.compile(r"(?P<number>\d{1,6})[\s=:]+(?:for\s+)?(?P<name>.+)", re.ASCII)
_UNITS: tuple[Unit, ...] = ("segment", "round", "turn")


def numbered(text: str, choices: Sequence[Choice[T]], alone: Sequence[T], example: str) -> list[tuple[T, int]]:
    """Read "Eirik 4, Sessy=2, orcs: 1". A bare number is for those in `alone`."""
    found: list[tuple[T, int]] = []
    finder = names.Finder(choices)
    for entry in dict.fromkeys(names.split(text)):
        match = None if len(entry) > 200 else _NUMBER_LAST.fullmatch(entry) or _NUMBER_FIRST.fullmatch(entry)
        if not match or not (match["name"] or alone):
            raise Refusal(f"I can't tell whose number {names.quoted(entry)} is. Write it like: {example}")
        try:
            meant = finder.pick(match["name"]) if match["name"] else alone
        except Refusal:
            if re.search(r"\d\s+\D", match["name"]):
                raise Refusal(f"Put a comma after each number, like: {example}") from None
            raise
        if len(found) > 4 * limits.COMBATANTS:
            raise Refusal("That list names the same combatants too many times. Give each one number.")
        found += [(each, int(match["number"])) for each in meant]
    return found


def duration(text: str) -> tuple[int, Unit]:
    match = re.fullmatch(r"\s*(\d{1,9}|an?\s|one\s)\s*([a-z]+?)s?\.?\s*", text[:40].lower(), re.ASCII)
    word = match and {"rd": "round", "rnd": "round"}.get(match[2], match[2])
    unit = next((unit for unit in _UNITS if word and unit.startswith(word)), None)
    if not match or not unit:
        raise Refusal("Give the duration as a number and a unit: 4 segments, 3 rounds or 1 turn.")
    return int(match[1]) if match[1].isdigit() else 1, unit
