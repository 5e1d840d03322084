"""The option `foes`: a typed list, stat lines as adventures print them, or the names of prepared foes."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.parsing import stat_lines
from bot.parsing.names import LONGEST_LIST, quoted
from bot.parsing.stat_lines import Entry
from rules import Figures, Foes, Refusal, damage_dice, limits
from rules.words import fold, tidy

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT_FIRST = re.compile(rf"(?:(\d{{1,9}})(?: ?x\b)?|({'|'.join(_NUMBERS)})|an?) ", re.IGNORECASE)
_COUNT_LAST = re.compile(r" ?\(x? ?(\d{1,9})\)| x ?(\d{1,9})\b", re.IGNORECASE)
_UNROLLED = re.compile(r"(?:^|\()(\d*d\d+|\d+-\d+)(?:[+-]\d+)?[ )]", re.IGNORECASE)
_ASIDE = re.compile(r" ?(?:\(([^()]*)\)|\[([^\[\]]*)\])")
_EXAMPLE = "4 orcs, ogre hp 19"


class Reading(NamedTuple):
    foes: Foes
    ignored: tuple[str, ...] = ()
    typed: frozenset[str] = frozenset()  # the figures that were given, even as their defaults


def read(text: str, prepared: Mapping[str, Sequence[Foes]]) -> list[Reading]:
    if len(text) > LONGEST_LIST:
        raise Refusal(f"That is too long for foes. Keep it under {LONGEST_LIST} characters, and /add the rest.")
    titles = {fold(title): title for title in prepared}

    def saved_as(name: str) -> list[Reading]:
        return [Reading(foes) for foes in prepared[titles[fold(name)]]] if fold(name) in titles else []

    if saved := saved_as(text):
        return saved
    readings: list[Reading] = []
    for entry in stat_lines.entries(text):
        saved = [] if entry.figures else saved_as(entry.head)
        if not (saved or entry.figures):
            _refuse_near_miss(entry.head, titles)
        readings += saved or [_reading(entry)]
        if sum(reading.foes.count for reading in readings) > limits.COMBATANTS:
            raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants. Bring in fewer.")
    if not readings:
        raise Refusal(f"Name the foes, like: {_EXAMPLE}")
    return readings


def _refuse_near_miss(head: str, titles: Mapping[str, str]) -> None:
    """Otherwise a slip would announce a monster named after the GM's notes."""
    near = process.extractOne(fold(head), list(titles), scorer=fuzz.ratio, score_cutoff=85)
    if near and not head[0].isdigit():
        raise Refusal(
            f"Did you mean the prepared {quoted(titles[near[0]])}? For a creature of this name, put a count first."
        )


def _reading(entry: Entry) -> Reading:
    count, name, asides = _head(entry.head)
    figures = dict(entry.figures)
    if name.lower().startswith("hidden "):
        name, figures["hidden"] = name[len("hidden ") :], True
    if damage := figures.pop("attack_damage", None):
        figures.setdefault("damage", damage)
    hit_points = _hit_points(figures.pop("hp", []), count, name)
    hp_roll = figures.pop("hp_roll", None)
    extras = {key: figures.pop(key, None) for key in ("hidden", "distance", "hit_dice")}
    foes = Foes.checked(
        name=tidy(name),
        count=count,
        figures=Figures().changed(**figures),
        hit_points=hit_points,
        hp_roll=hp_roll and damage_dice(hp_roll),
        **extras | {"distance": extras["distance"] or None},
    )
    if not foes.hidden and any(re.search(r"(?i)\bhidden\b", remark) for remark in (*asides, *entry.ignored)):
        raise Refusal(
            f"Is {quoted(name)} hidden from the players? End its line with “; hidden”, or take that word out."
        )
    remarks = (remark.strip(" .:+") for remark in (*asides, *entry.ignored))
    return Reading(foes, tuple(remark for remark in remarks if remark), frozenset(figures))


def _head(head: str) -> tuple[int | None, str, list[str]]:
    text = re.sub(r"(?i)^(and|plus|with|led by) ", "", head.replace("*", "").strip(" :.-(["))
    if unrolled := _UNROLLED.search(f"{text} "):
        raise Refusal(f"How many is {unrolled[1]}? Roll it (/roll), and give the number.")
    counts = set()
    if first := _COUNT_FIRST.match(text):
        counts.add(int(first[1]) if first[1] else _NUMBERS.index(first[2].lower()) + 1 if first[2] else 1)
        text = text[first.end() :]
    if last := _COUNT_LAST.search(text):
        counts.add(int(last[1] or last[2]))
        text = text[: last.start()] + text[last.end() :]
    if len(counts) > 1:
        raise Refusal(f"How many are {quoted(head.strip())}? Give one count.")
    asides = [round_ or square for round_, square in _ASIDE.findall(text)]
    name = _ASIDE.sub("", text).strip(" :.-")
    if not re.search(r"[^\d\s]", name) or stat_lines.is_only_figures(name):
        raise Refusal(f"Whose figures are {quoted(head.strip())}? Put a name first, like: {_EXAMPLE}")
    return (counts.pop() if counts else None), name, asides


def _hit_points(items: list[tuple[int, int | None]], count: int | None, name: str) -> tuple[int, ...]:
    """Books write two creatures of 6 hit points as 2x6 or as 6x2. The count tells which."""
    wanted = count or 1
    readings = set()
    for times_first in (True, False):
        runs = [(1, a) if not b else (a, b) if times_first else (b, a) for a, b in items]
        if sum(times for times, _ in runs) == wanted <= limits.COMBATANTS:
            readings.add(tuple(hp for times, hp in runs for _ in range(times)))
    if len(items) == 1 and not items[0][1]:
        readings = {(items[0][0],)}
    if items and len(readings) != 1:
        raise Refusal(
            f"How many {name} are there? The hit points do not fit a count of {wanted}. Give one each, or one for all."
        )
    found = readings.pop() if items else ()
    for hp in set(found):
        Figures.checked(hp=hp)
    return found
