"""Names with numbers."""

import re
from collections.abc import Sequence
from typing import TypeVar

from bot.parsing import names
from bot.parsing.names import Choice
from rules import Combatant, Refusal, limits

T = TypeVar("T")

_NUMBER_LAST = re.compile(r"(?P<name>.*?)[\s=:]*(?<![\d-])(?P<number>-?\d{1,6})\.?", re.ASCII)
_NUMBER_FIRST = re.compile(r"(?P<number>\d{1,6})[\s=:]+(?:for\s+)?(?P<name>.+)", re.ASCII)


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


def faces(text: str | None, choices: Sequence[Choice[Combatant]], alone: Sequence[Combatant]) -> dict[int, int]:
    """The option `rolls`: the faces of real dice, by combatant."""
    found: dict[int, int] = {}
    for c, face in numbered(text or "", choices, alone, "Eirik 4, Sessy 2, orcs 1"):
        if found.setdefault(c.id, face) != face:
            raise Refusal(f"{c.name} has two different faces there. Give one.")
    return found
