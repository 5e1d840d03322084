"""The value after each label of a stat line, in the many ways that books print them."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from bot.parsing.figure_table import FIGURES
from bot.parsing.stat_labels import FLAGS, LABEL
from rules import HitDice, Refusal

Read = tuple[dict[str, Any], int]
"""The figures found, and where their text ends."""

_NOT_A_LABEL = rf"(?!{LABEL})"
_DICE = r"(?:\d{0,3}d\d{1,3}|\d{1,3} ?- ?\d{1,3}(?!\d|d\d))(?: ?[+-] ?(?:\d{0,3}d\d{1,3}|\d{1,3}\b))*"
_DAMAGE = re.compile(rf"({_DICE}|\d{{1,3}}\b)(?: ?\(x ?(\d)\)| ?x ?(\d)\b)?(?: ?\([a-z ]+\)(?= ?/))?", re.I)
_HIT_POINTS = re.compile(r"(\d{1,5})(?: ?\(?x ?(\d{1,4})\)?)?(?!\d)", re.I)
_ATTACK = re.compile(
    rf"\[?(\d{{1,2}})(?!\d)( ?x(?![a-z]))?((?: ?\b(?!or\b|and\b|each\b){_NOT_A_LABEL}[a-z][a-z'-]*){{0,3}})"
    rf"(?: ?\(({_DICE}|\d\b)([^()]*)\))?\]?",
    re.I,
)
_BODY = re.compile(r"claw|bite|talon|beak|horn|tail|hoo[fv]|tentacle|sting|gore|fist|wing|pincer|butt|kick", re.I)
_SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
ASCENDING_BASE = 19


def _at(pattern: str, text: str, start: int) -> re.Match[str] | None:
    return re.compile(pattern, re.I).match(text, start)


def _whole_number(key: str) -> Callable[[str, int], Read | None]:
    def read(text: str, start: int) -> Read | None:
        # THAC0 may be followed by its attack bonus, and distance by its unit.
        found = _at(r"([+-]?\d{1,5})(?!\d)(?: ?\[[+-]?\d+\]| ?(?:'|feet\b|ft\b\.?))?", text, start)
        return found and ({key: int(found[1])}, found.end())

    return read


def _flag(key: str) -> Callable[[str, int], Read]:
    def read(text: str, start: int) -> Read:
        answer = _at(r"(yes|true|no|false)\b", text, start)
        return {key: not answer or answer[1].lower() in ("yes", "true")}, answer.end() if answer else start

    return read


def _armour_class(text: str, start: int) -> Read | None:
    if found := _at(r"\[(\d{1,2})\]", text, start):
        return {"ac": ASCENDING_BASE - int(found[1])}, found.end()
    if not (found := _at(r"(-?\d{1,2})(?!\d)(?: ?\[(-?\d{1,2})\])?", text, start)):
        return None
    ac = min(int(found[1]), int(found[2] or found[1]))
    if ac > 10:
        raise Refusal(f"Is AC {ac} ascending? Give it descending, or both ways: AC {ASCENDING_BASE - ac} [{ac}].")
    return {"ac": ac}, found.end()


def _ascending(text: str, start: int) -> Read | None:
    found = _at(r"\d{1,2}(?!\d)", text, start)
    return found and ({"ac": ASCENDING_BASE - int(found[0])}, found.end())


def _move(text: str, start: int) -> Read | None:
    feet = r"'|[ -]?(?:feet|ft)\b\.?"
    if per_round := _at(r"\((\d{1,3})'\)", text, start):
        return {"move": round(int(per_round[1]) * 3 / 10)}, per_round.end()  # B/X's encounter rate, given alone
    if not (found := _at(rf"(\d{{1,4}})(?!\d)(?:(\"|'')|({feet}))?(?: ?\((\d+)(?:{feet})?\))?", text, start)):
        return None
    number = int(found[1])
    with_encounter_rate = found[4] is not None and int(found[4]) * 3 == number and number >= 30
    in_feet = not found[2] and bool(found[3] or with_encounter_rate or number >= 60)
    if not (in_feet or found[2]) and number >= 30 and number % 10 == 0:
        raise Refusal(f"Is a move of {number} in feet or inches? Write {number}' or {number}\".")
    end = found.end() if in_feet or found[4] is None else max(found.end(1), found.end(2))
    return {"move": max(min(number, 1), round(number / 10)) if in_feet else number}, end


def _hit_dice(text: str, start: int) -> Read | None:
    if points := _at(rf"({_DICE}|\d{{1,3}}) ?(?:hp|hit points?)\b(?![ :=]*\d)", text, start):
        return {"hit_dice": HitDice(dice=0.5), "hp_roll": points[1]}, points.end()
    if not (found := _at(r"(1/[248]|\d{1,3})(?!\d)(d\d{1,2})?\**(?: ?([+-]) ?(\d{1,2})(?![\dd-]))?\**", text, start)):
        return None
    dice, bonus = Fraction(found[1]), int(f"{found[3] or '+'}{found[4] or 0}")
    if bonus < 0 and -bonus > dice:
        raise Refusal(f"HD {found[0]} is a range. How many Hit Dice have these? Give one figure.")
    figures: dict[str, Any] = {"hit_dice": HitDice.checked(dice=float(dice), bonus=bonus)}
    return figures | ({"hp_roll": found[0].replace("*", "")} if found[2] else {}), found.end()


def _hit_points(text: str, start: int) -> Read | None:
    if roll := _at(_DICE, text, start):
        return {"hp_roll": roll[0]}, roll.end()
    items: list[tuple[int, int | None]] = []
    end = start
    while found := _HIT_POINTS.match(text, start):
        # In "hp 19, 3 ghouls" the 3 begins the next foes.
        if items and _at(rf"d\d|-\d|x? ?(?!each\b|and \d){_NOT_A_LABEL}[^\W\d]", text, found.end()):
            break
        items.append((int(found[1]), int(found[2]) if found[2] else None))
        end = found.end()
        if not (comma := _at(r" ?[,/]? and | ?[,/&] ?| ", text, end)):
            break
        start = comma.end()
    each = _at(r" ?(?:each|ea)\b", text, end)
    return ({"hp": items}, each.end() if each else end) if items else None


def _attacks(text: str, start: int) -> Read | None:
    if rate := _at(r"(?:\d{1,2}/[1-4]|\d\.5)(?![\d/])", text, start):
        return {"attacks": rate[0]}, rate.end()
    number, damage, notes, end = 0, [], [], start
    while found := _ATTACK.match(text, start):
        if end != start and not (found[2] or found[4] or _BODY.search(found[3])):
            break
        number += int(found[1])
        damage += [found[4]] * int(found[1]) if found[4] else []
        notes += [found[5]] if found[5] else []
        end = found.end()
        if not (joint := _at(r",? and | ?[,/+&] ?", text, end)):
            break
        start = joint.end()
    if end == start and not number:
        return None
    figures: dict[str, Any] = {"attacks": str(number), "notes": notes}
    return figures | ({"attack_damage": "/".join(damage)} if damage else {}), end


def _damage(text: str, start: int) -> Read | None:
    parts: list[str] = []
    end = start
    while found := _DAMAGE.match(text, start):
        parts += [found[1]] * int(found[2] or found[3] or 1)
        end = found.end()
        if not (joint := _at(rf" ?/ ?|, ?(?={_DICE} ?(?:[,;/)]|$))", text, end)):
            break
        start = joint.end()
    return ({"damage": "/".join(parts)}, end) if parts else None


def _morale(text: str, start: int) -> Read | None:
    """8, 55%, 11-12, or Steady (11-12)."""
    found = _at(r"(\d{1,3})(?!\d)(?:-\d{1,2})?%?|[a-z]+ ?\((\d{1,2})(?:-\d{1,2})?\)", text, start)
    return found and ({"morale": int(found[1] or found[2])}, found.end())


def _size(text: str, start: int) -> Read | None:
    found = _at(rf"(?:{'|'.join(_SIZES)}|man-sized|[tsmlhg])\b", text, start)
    return found and ({"size": next(size for size in _SIZES if size[0] == found[0][0].lower())}, found.end())


def _weapon(text: str, start: int) -> Read | None:
    found = _at(rf"\"([^\"]{{1,80}})\"|[\w'+-]+(?: {_NOT_A_LABEL}[\w'+-]+){{0,5}}", text, start)
    return found and ({"weapon": found[1] or found[0]}, found.end())


READERS: dict[str, Callable[[str, int], Read | None]] = {
    # A figure is a whole number or a flag, unless it is named below.
    **{figure.name: _whole_number(figure.field) for figure in FIGURES},
    **{key: _flag(key) for key in FLAGS},
    "distance": _whole_number("distance"),
    "ac": _armour_class,
    "aac": _ascending,
    "move": _move,
    "hd": _hit_dice,
    "hp": _hit_points,
    "attacks": _attacks,
    "damage": _damage,
    "morale": _morale,
    "size": _size,
    "weapon": _weapon,
}
