"""Attacks and their damage, in the many ways that books print them. Of alternatives, the first is taken."""

import re
from typing import Any, NamedTuple

from bot.parsing.stat_labels import LABEL
from rules import Refusal
from rules.books import weapons

Read = tuple[dict[str, Any], int]
"""The figures found, and where their text ends. Under "notes" is what was in that text and is no figure."""

DICE = r"(?:\d{0,3}d\d{1,3}|\d{1,3} ?- ?\d{1,3}(?!\d|d\d))(?: ?[+-] ?(?:\d{0,3}d\d{1,3}|\d{1,3}(?![\d/-]|d\d)|\d{1,3}(?=/)))*"
NONE = "0"  # the damage of a touch or a grab
ANY_WEAPON = "1d6"  # beside attacks whose damage is printed

_WORDS = rf"(?: ?\b(?!(?:or|and|plus|each|hidden)\b|{LABEL})[a-z][a-z'-]*(?:/(?!\d)[a-z]+)?)"
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_ITEM = re.compile(
    rf"\[?(?:[a-z]+: )?(?:(?P<count>\d{{1,2}}(?![\dd/-])|(?:{'|'.join(_COUNTS)})\b)(?P<times> ?x(?![a-z]))?)?"
    rf"(?P<name>{_WORDS}{{0,4}})(?: or [a-z]+(?= \())?(?P<brackets>(?: ?\([^()]{{0,200}}\)){{0,2}})(?: each\b)?\]?",
    re.I,
)
_JOINT = re.compile(r",? (?:and|plus) | ?[,/+&] ?| (?=\d{1,2} [a-z]+ \()", re.I)
_ONE_DAMAGE = rf"({DICE}|\d{{1,3}}\b(?![-%'\"]| ?(?:ft|feet|x [a-z]|[a-z]+s\b(?<!points))))"
_PART = re.compile(
    rf"(?:(\d) ?x ?)?(?:by weapon(?: type)? \()?{_ONE_DAMAGE}(?: ?\(x ?(\d)\)| ?x ?(\d\d?)\b)?"
    rf"((?: ?\([^()\d]{{0,40}}\)|(?: ?\+| plus| and)?{_WORDS}{{1,3}}){{0,2}}(?= ?(?:/|, ?{DICE})))?",
    re.I,
)
_BODY = re.compile(
    r"claw|bite|talon|beak|horn|tail|hoo[fv]|tentacle|sting|gore|fist|wing|pincer|butt|kick|weapon", re.I
)
_KIND_OF_HARM = re.compile(r"(?i)\b(?:piercing|slashing|blunt|damage|each|hp|points?|(?:or )?by weapon(?: type)?)\b")


class _Attack(NamedTuple):
    times: int
    damage: list[str]
    note: str
    by_weapon: bool


def damage(text: str, start: int) -> Read | None:
    """1-3/1-3/1-6, 1d4 + poison/1d8, or 1-4 (x2)."""
    parts, notes, end = list[str](), [], start
    while found := _PART.match(text, start):
        times = int(found[1] or found[3] or found[4] or 1)
        # Nobody has ten of one attack: 1d6 x 10 is one great blow.
        parts += [found[2]] * times if times < 10 else [_tenfold(found[2], times)]
        notes += [found[5]] if found[5] else []
        end = found.end()
        if not (joint := re.compile(rf" ?/ ?|(?:, ?| and )(?={DICE} ?(?:[,;/()]|$))", re.I).match(text, end)):
            break
        start = joint.end()
    return ({"damage": "/".join(parts), "notes": notes}, end) if parts else None


def _tenfold(dice: str, times: int) -> str:
    found = re.fullmatch(r"(\d*)d(\d+)", dice, re.I)
    if not found:
        raise Refusal(f"What dice are {dice} x {times}? Write them like 10d6.")
    return f"{int(found[1] or 1) * times}d{found[2]}"


def attacks(text: str, start: int) -> Read | None:
    """3, 3/2, 2 claws/1 bite, 2 x claw (1d3), 3 (1d3/1d3/1d6), or just the damage of each."""
    if rate := re.compile(r"(?:\d{1,2}/[1-4]|\d\.5)(?![\d/d-])").match(text, start):
        return {"attacks": rate[0]}, rate.end()
    if doubt := re.compile(r"\d\d?(?: to \d\d?|-\d\d?(?![\d/])|d\d\d?(?= x ))").match(text, start):
        raise Refusal(f"How many attacks are {doubt[0]}? Give one number.")
    if re.compile(r"\d*d\d|\d+-\d+/", re.I).match(text, start) and (each := damage(text, start)):
        dice = each[0].pop("damage")
        return each[0] | {"attacks": str(dice.count("/") + 1), "attack_damage": dice}, each[1]
    if none := re.compile(r"(?:none|nil)\b", re.I).match(text, start):
        return {"attacks": "0"}, none.end()
    made, end = list[_Attack](), start
    while (found := _ITEM.match(text, start)) and _is_an_attack(found, first=not made):
        made.append(_attack(found))
        end = found.end()
        if not (joint := _JOINT.match(text, end)):
            break
        start = joint.end()
    if not made:
        return None
    figures: dict[str, Any] = {"attacks": str(sum(each.times for each in made)), "notes": [each.note for each in made]}
    if any(each.damage for each in made):
        rolls = [each.damage or [ANY_WEAPON if each.by_weapon else NONE] for each in made]
        in_turn = (own[n % len(own)] for each, own in zip(made, rolls, strict=True) for n in range(each.times))
        figures["attack_damage"] = "/".join(in_turn)
    return figures | {"attack_counts": [each.times for each in made]}, end


def _is_an_attack(found: re.Match[str], *, first: bool) -> bool:
    """After a comma, "2 wolves" may be the next foes, and "magic" is no blow."""
    name = found["name"].strip()
    armed = bool(_BODY.search(name)) or weapons.find(name) != weapons.Weapon()
    if first:
        return bool(found["count"] or armed or (name and found["brackets"]))
    return bool(name) and bool(found["times"] or armed or _damage_in(found["brackets"]))


def _damage_in(brackets: str) -> tuple[list[str], str] | None:
    for inside in re.findall(r"\(([^()]*)\)", brackets):
        if read := damage(inside, 0):
            return read[0]["damage"].split("/"), " ".join([*read[0]["notes"], inside[read[1] :]])
    return None


def _attack(found: re.Match[str]) -> _Attack:
    count, name = (found["count"] or "1").lower(), found["name"].strip()
    dice, rest = _damage_in(found["brackets"]) or ([], found["brackets"])
    by_weapon = not dice and re.search(r"(?i)\bweapon", f"{name} {rest}") is not None
    rider = _KIND_OF_HARM.sub("", rest).strip(" ()+,&")
    times = int(count) if count.isdigit() else _COUNTS.index(count) + 1
    return _Attack(max(times, len(dice)), dice, f"{name}: {rider}".removeprefix(": ") if rider else "", by_weapon)
