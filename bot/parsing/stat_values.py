"""The value after each label of a stat line, in the many ways that books print them."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from bot.parsing import stat_attacks
from bot.parsing.figure_table import FIGURES
from bot.parsing.stat_attacks import DICE, Read
from bot.parsing.stat_labels import FLAGS, LABEL
from rules import HitDice, Refusal, Roll, damage_dice
from rules.figures import Experience

_NOT_A_LABEL = rf"(?!{LABEL})"
_HIT_POINTS = re.compile(r"(\d{1,5})(?: ?\(?x ?(\d{1,4})\)?)?(?!\d)", re.I)
_SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
ASCENDING_BASE = 19  # of the games that print AAC, or an AC in square brackets alone
SEVERAL_COLUMNS = "That is a table of several creatures, side by side. Give one, with only its own figures."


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
    if _at(r" -?\d{1,2} ?\[\d+\]", text, found.end()):
        raise Refusal(SEVERAL_COLUMNS)
    ac = min(int(found[1]), int(found[2] or found[1]))
    if ac > 10:
        raise Refusal(
            f"Is AC {ac} ascending? Games differ in how that converts, so give it descending: AC {20 - ac} from OSRIC "
            f"or Basic Fantasy, and AC {19 - ac} from Swords & Wizardry or a game that prints AC 9 [10]."
        )
    return {"ac": ac}, found.end()


def _ascending(text: str, start: int) -> Read | None:
    found = _at(r"\d{1,2}(?!\d)", text, start)
    return found and ({"ac": ASCENDING_BASE - int(found[0])}, found.end())


def _move(text: str, start: int) -> Read | None:
    feet = r"'|[ -]?(?:feet|ft)\b\.?"
    if per_round := _at(r"\((\d{1,3})'\)", text, start):
        return {"move": round(int(per_round[1]) * 3 / 10)}, per_round.end()  # B/X's encounter rate, given alone
    if still := _at(r"(?:nil|none|immobile)\b", text, start):
        return {"move": 0}, still.end()
    if only_way := _at(r"[/*@]+ ?|(?:fl|fly|flying|sw|swim|swimming|br) ", text, start):
        start = only_way.end()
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
    points = r" ?(?:hp|hit points?)\b(?![ :=]*\d)"
    if only := _at(rf"({DICE}|\d{{1,3}}){points}", text, start):
        if not (plus := re.fullmatch(r"(\d+) ?\+ ?(\d+)", only[1])):
            return _by_hit_points(only[1]), only.end()
        return {"hit_dice": HitDice.checked(dice=int(plus[1]), bonus=int(plus[2]))}, only.end()
    if extra := _at(rf"(\d{{1,2}}) ?\(?\+ ?(\d?d\d{{1,2}}|\d-\d{{1,2}})(?:{points})?\)?", text, start):
        more = damage_dice(extra[2])
        return {
            "hit_dice": HitDice.checked(dice=int(extra[1]), bonus=1),
            "hp_roll": f"{extra[1]}d8+{more}",
        }, extra.end()
    if not (found := _at(r"(1/[248]|\d{1,3})(?!\d)(d\d{1,2})?\**(?: ?([+-]) ?(\d{1,2})(?![\dd-]))?\**", text, start)):
        return None
    dice, bonus = Fraction(found[1]), int(f"{found[3] or '+'}{found[4] or 0}")
    if (span := _at(r"(?: to |,? or |, (?=\d+,? or ))(?:\d+|more|higher)", text, found.end())) or -bonus > dice:
        typed = found[0] + (span[0] if span else "")
        raise Refusal(f"HD {typed} is a range. How many Hit Dice have these? Give one figure.")
    if found[2] and dice == 1 and int(found[2][1:]) < 8:
        return _by_hit_points(found[0].replace("*", "")), found.end()
    figures: dict[str, Any] = {"hit_dice": HitDice.checked(dice=float(dice), bonus=bonus)}
    if usual := _at(r" ?\((\d{1,4}) ?hp\)", text, found.end()):
        return figures | {"usual_hp": int(usual[1])}, usual.end()
    return figures | ({"hp_roll": found[0].replace("*", "")} if found[2] else {}), found.end()


def _by_hit_points(printed: str) -> dict[str, Any]:
    """Less than a Hit Die, or as many as would give that on average."""
    dice = round(int(printed) / 4.5) if printed.isdecimal() and int(printed) > 8 else 0.5
    return {"hit_dice": HitDice.checked(dice=dice), "hp_roll": printed}


def _hit_points(text: str, start: int) -> Read | None:
    if roll := _at(DICE, text, start):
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


def _morale(text: str, start: int) -> Read | None:
    """8, 55%, 11-12, or Steady (11-12)."""
    found = _at(r"(\d{1,3})(?!\d)(?:-\d{1,2})?%?|[a-z]+(?: to [a-z]+)? ?\((\d{1,2})(?:-\d{1,2})?\)", text, start)
    return found and ({"morale": int(found[1] or found[2])}, found.end())


def _size(text: str, start: int) -> Read | None:
    found = _at(rf"(?:{'|'.join(_SIZES)}|man-sized|gigantic|[tsmlhg])\b", text, start)
    return found and ({"size": next(size for size in _SIZES if size[0] == found[0][0].lower())}, found.end())


def _saves(text: str, start: int) -> Read | None:
    """D12 W13 P14 B15 S16 (2), F4, Fighter: 4, Normal Man, or one number for all."""
    five = r"(D ?\d\d? W ?\d\d? P ?\d\d? B ?\d\d? S ?\d\d?)(?: ?\([^()]{1,20}\))?"
    classes = r"f|c|t|e|d|h|mu?|fighter|cleric|thief|magic[- ]user|elf|dwarf|halfling"
    found = _at(rf"{five}|(?:as )?((?:{classes}):? ?\d\d?\b|nm\b|normal (?:hu)?man|\d\d?\b(?![-d]))", text, start)
    return found and ({"saves": found[1] or found[2]}, found.end())


def _experience(text: str, start: int) -> Read | None:
    """35, 1,125 +10/hp, or with a level first, IV/160+5/hp."""
    found = _at(
        r"(?:(?:\d\d?|[ivxab]{1,4}) ?/ ?(?=\d))?(\d{1,3}(?:,\d{3})+(?!\d)|\d{1,6})(?: ?\+ ?(\d{1,3}) ?(?:/ ?|per )h\.?p\b)?",
        text,
        start,
    )
    if not found:
        return None
    return {"xp": Experience.checked(base=int(found[1].replace(",", "")), per_hp=int(found[2] or 0))}, found.end()


def _distance(text: str, start: int) -> Read | None:
    if roll := _at(rf"({DICE}(?: ?[x*] ?\d{{1,3}})?)(?: ?(?:'|feet\b|ft\b\.?))?", text, start):
        return {"distance_roll": str(Roll.parse(roll[1]))}, roll.end()
    return _whole_number("distance")(text, start)


def _weapon(text: str, start: int) -> Read | None:
    found = _at(rf"\"([^\"]{{1,80}})\"|[\w'+-]+(?: {_NOT_A_LABEL}[\w'+-]+){{0,5}}", text, start)
    return found and ({"weapon": found[1] or found[0]}, found.end())


READERS: dict[str, Callable[[str, int], Read | None]] = {
    # A figure is a whole number or a flag, unless it is named below.
    **{figure.name: _whole_number(figure.field) for figure in FIGURES},
    **{key: _flag(key) for key in FLAGS},
    "distance": _distance,
    "ac": _armour_class,
    "aac": _ascending,
    "move": _move,
    "hd": _hit_dice,
    "hp": _hit_points,
    "attacks": stat_attacks.attacks,
    "damage": stat_attacks.damage,
    "saves": _saves,
    "xp": _experience,
    "morale": _morale,
    "size": _size,
    "weapon": _weapon,
}
