"""Dice as people type them, wherever a number goes: 2d4, 2-8, 4d6kh3, 3d6x10, 1d6/2."""

import re
from typing import NamedTuple, Self

from rules import limits
from rules.dice import Dice, Formula
from rules.errors import Refusal

_SHAPE = re.compile(
    r"\(?(?P<sum>[^()kx*/]+)(?:k(?P<end>[hl]?)(?P<keep>\d{1,3})(?P<extra>[+-]\d{1,6})?)?\)?"
    r"(?:[x*](?P<times>\d{1,6}))?(?:/(?P<over>[1-9]\d{0,3}))?(?P<plus>[+-]\d{1,6})?",
    re.ASCII,
)
_RANGE = re.compile(r"(\d{1,4})-(\d{1,4})([+]\d{1,3})?", re.ASCII)


class Rolled(NamedTuple):
    faces: list[int]
    dropped: list[int]
    total: int


class Roll(NamedTuple):
    formula: Formula
    keep: int = 0  # the highest so many or, if it is negative, the lowest
    times: int = 1
    over: int = 1  # rounded up, so that 1d6/2 is a d3
    plus: int = 0  # after those two

    @classmethod
    def parse(cls, text: str) -> Self:
        plain = re.sub(
            r"\s*([-+x*/])\s*", r"\1", re.sub("[–—−]", "-", text[: limits.TEXT + 1].lower().replace("×", "x"))
        )
        found = _SHAPE.fullmatch(plain.strip())
        if not found or len(text) > limits.TEXT:
            raise Refusal("Write dice like 2d6+1, 2-8, 4d6kh3, 3d6x10 or 1d6/2.")
        span = _RANGE.fullmatch(found["sum"])
        formula = Formula.spanning(int(span[1]), int(span[2])) if span else Formula.parse(found["sum"])
        formula = formula._replace(bonus=formula.bonus + int((span and span[3]) or found["extra"] or 0))
        keep = int(found["keep"] or 0)
        if found["keep"] and not (len(formula.dice) == 1 and 0 < keep <= formula.dice[0][0]):
            raise Refusal("Keep some of one kind of die, as in 4d6kh3 or 2d20kl1.")
        scale = int(found["times"] or 1), int(found["over"] or 1), int(found["plus"] or 0)
        return cls(formula, -keep if found["end"] == "l" else keep, *scale)

    def throw(self, dice: Dice, purpose: str) -> Rolled:
        faces, dropped = self.formula.faces(dice, purpose), []
        if self.keep:
            dropped = sorted(faces, reverse=self.keep > 0)[abs(self.keep) :]
            for face in dropped:
                faces.remove(face)
        scaled = (sum(faces) + self.formula.bonus) * self.times
        return Rolled(faces, dropped, -(-scaled // self.over) + self.plus)

    def __str__(self) -> str:
        dice, bonus = str(self.formula._replace(bonus=0)), f"{self.formula.bonus:+}" if self.formula.bonus else ""
        kept = f"{dice}k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}{bonus}" if self.keep else str(self.formula)
        scale = f"x{self.times}" * (self.times != 1) + f"/{self.over}" * (self.over != 1)
        return (
            (f"({kept})" if scale and bonus and self.formula.dice else kept)
            + scale
            + (f"{self.plus:+}" if self.plus else "")
        )
