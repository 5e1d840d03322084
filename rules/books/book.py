"""A book gives the numbers, whichever system says when."""

import csv
import math
import re
from collections.abc import Callable
from functools import cached_property
from importlib.resources import files

from rules.combatant import Foes
from rules.figures import Experience, Figures, HitDice
from rules.words import fold, singular


def key(name: str) -> str:
    """The same for "Rat, Giant" and "giant rats"."""
    return fold(singular(" ".join(reversed([singular(part.strip()) for part in name.split(",")]))))


class Book:
    def __init__(self, title: str, bestiary: str, thac0: Callable[[HitDice], int]) -> None:
        self.title = title
        self.monster_thac0 = thac0  # a monster's
        self._bestiary = bestiary

    @cached_property
    def _rows(self) -> dict[str, dict[str, str]]:
        text = files(__package__).joinpath(self._bestiary).read_text(encoding="utf-8")
        rows = list(csv.DictReader(text.splitlines()))
        return {key(name): row for row in rows for name in (row["name"], *filter(None, row["also"].split(";")))}

    @property
    def monsters(self) -> list[str]:
        return list(dict.fromkeys(row["name"] for row in self._rows.values()))

    def has(self, name: str) -> bool:
        return key(name) in self._rows

    def monster(self, name: str) -> Foes | None:
        row = self._rows.get(key(name))
        if row is None:
            return None
        numbers = {column: int(row[column]) for column in ("ac", "move", "thac0", "morale") if row[column]}
        words = {column: row[column] or None for column in ("attacks", "damage", "size", "saves")}
        xp = Experience(base=int(row["xp"]), per_hp=int(row["xp_per_hp"] or 0)) if row["xp"] else None
        dice, bonus = re.findall(r"^([\d.]+)([+-]\d+)?$", row["hd"])[0]
        hit_dice = HitDice(dice=float(dice), bonus=int(bonus or 0))
        figures = Figures().changed(**numbers, **words, xp=xp)
        return Foes(name=row["name"], figures=figures, hit_dice=hit_dice, hp_roll=row["hp"] or None)


def _bx_thac0(hit_dice: HitDice) -> int:
    """19 up to one Hit Die. One better for each die or plus up to 8, and then for every two, down to 5."""
    dice = math.ceil(hit_dice.dice) + (hit_dice.bonus > 0)
    return 20 - dice if dice <= 8 else max(5, 12 - (dice - 8) // 2)


FIRST_EDITION = Book("first edition", "first_edition.csv", lambda hit_dice: hit_dice.thac0)
BX = Book("B/X", "bx.csv", _bx_thac0)
BOOKS = (FIRST_EDITION, BX)
