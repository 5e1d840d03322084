"""What /roll is given: dice, how many times, and what for."""

import re
from contextlib import suppress
from typing import NamedTuple

from rules import Refusal, Roll, limits
from rules.words import tidy

MOST_TIMES = 20


class Request(NamedTuple):
    roll: Roll
    times: int
    comment: str


def read(text: str) -> Request:
    """As in "6#3d6 for a henchman"."""
    repeated, _, rest = re.split(r"^(\d{1,6}) ?(#) ?|^", tidy(text, "A roll", limits.TEXT), maxsplit=1)[1:]
    times = int(repeated or 1)
    if not 0 < times <= MOST_TIMES:
        raise Refusal(f"Roll 1 to {MOST_TIMES} times at once, as in 6#3d6.")
    words = rest.split()
    for length in range(len(words), 0, -1):
        dice, comment = " ".join(words[:length]), " ".join(words[length:])
        with suppress(Refusal):
            if not re.match(r"[+*/×−]|[-x] ?\d|d\d", comment):  # that is more of the dice, and they cannot be read
                return Request(Roll.parse(dice.rstrip(",:;")), times, comment.lstrip("#-: "))
    return Request(Roll.parse(rest), times, "")
