"""Dice, and the formulas that ask for them."""

import re
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple, Protocol, Self

from rules import limits
from rules.errors import Refusal

_TERM = re.compile(r"([+-]?)(?:(\d{0,6})d(\d{1,6}|%)|(\d{1,6}))(?=[+-]|$)", re.ASCII)
_REAL_DICE = (4, 6, 8, 10, 12, 20, 3, 2)


class Dice(Protocol):
    def roll(self, sides: int, purpose: str) -> int:
        """A face from 1 to `sides`. `purpose` is unique to this roll in its fight."""


class SeededDice(NamedTuple):
    """Dice whose face follows from the purpose, so that taking a step back never buys a new roll."""

    seed: bytes

    def roll(self, sides: int, purpose: str) -> int:
        digest = blake2b(purpose.encode(), key=self.seed, digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1


class Formula(NamedTuple):
    """A sum such as 2d6+1."""

    dice: tuple[tuple[int, int], ...]  # how many (negative to subtract), and their sides
    bonus: int = 0

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> Self:
        joined = re.sub(r"\s*([+-])\s*", r"\1", re.sub("[–—−]", "-", text[: limits.TEXT + 1].strip().lower()))
        terms = list(_TERM.finditer(joined))
        if not terms or "".join(term[0] for term in terms) != joined or len(text) > limits.TEXT:
            raise Refusal("Write dice like 2d6+1, d20 or 1d8+1d4.")
        dice = [(int(t[1] + (t[2] or "1")), 100 if t[3] == "%" else int(t[3])) for t in terms if t[3]]
        too_many = sum(abs(number) for number, _ in dice) > limits.DICE
        if too_many or not all(number and 1 <= sides <= limits.SIDES for number, sides in dice):
            raise Refusal(f"Roll 1 to {limits.DICE} dice, of 1 to {limits.SIDES} sides.")
        return cls(tuple(dice), sum(int(t[1] + t[4]) for t in terms if t[4]))

    @classmethod
    def spanning(cls, low: int, high: int) -> Self:
        """The dice that a printed range stands for: 2-8 is 2d4, and 2-7 is 1d6+1."""
        if not 0 <= high - low < limits.SIDES:
            raise Refusal(f"No dice give {low}-{high}. Write the low number first, or give dice such as 1d6.")
        if low == high:
            return cls((), low)
        if 0 < low <= limits.DICE and high % low == 0 and high // low in _REAL_DICE and (low == 1 or high > 2 * low):
            return cls(((low, high // low),))
        spread = high - low
        number = next((n for n in range(1, 11) if spread % n == 0 and spread // n + 1 in _REAL_DICE), 1)
        return cls(((number, spread // number + 1),), low - number)

    def faces(self, dice: Dice, purpose: str) -> list[int]:
        return [
            dice.roll(sides, f"{purpose}/{term}/{index}") * (1 if number > 0 else -1)
            for term, (number, sides) in enumerate(self.dice)
            for index in range(abs(number))
        ]

    def roll(self, dice: Dice, purpose: str) -> int:
        return sum(self.faces(dice, purpose)) + self.bonus

    @property
    def most(self) -> int:
        return sum(number * sides if number > 0 else number for number, sides in self.dice) + self.bonus

    def __str__(self) -> str:
        terms = [f"{number:+}d{sides}" for number, sides in self.dice]
        return "".join([*terms, f"{self.bonus:+}" if self.bonus or not terms else ""]).removeprefix("+")


class Die(NamedTuple):
    """What is thrown for surprise or initiative."""

    name: str
    faces: range
    formula: Formula


D6 = Die("a d6", range(1, 7), Formula(((1, 6),)))
D10 = Die("a d10", range(1, 11), Formula(((1, 10),)))
BEANS = Die("a toss of five beans", range(6), Formula(((5, 2),), -5))
