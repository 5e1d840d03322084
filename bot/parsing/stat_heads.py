"""The words before a creature's figures: how many, what they are called, and whether a comma parts two creatures."""

import re
from collections.abc import Callable

from bot.parsing.names import quoted
from rules import Refusal

Knows = Callable[[str], bool]
"""Whether a name is that of a known kind of monster."""

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_NUMBERS = {word: number for number, word in enumerate([*_UNITS.split(), "eighteen", "nineteen"], 1)}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_BUNCHES = {"dozen": 12, "score": 20, "hundred": 100, "pair": 2, "couple": 2}
_ROLL = r"\d*d\d+(?:[+-]\d+)?(?: ?[x*] ?\d+)?|\d+-\d+"
_IN_WORDS = (
    rf"(?:(?P<half>half[- ]a)|(?P<tens>{'|'.join(_TENS)})(?:[- ](?={'|'.join(_NUMBERS)}))?)?"
    rf"(?:(?P<units>{'|'.join(_NUMBERS)})|an?)?(?: ?(?P<bunch>{'|'.join(_BUNCHES)})(?: of)?)?"
)
COUNT = re.compile(
    rf"(?:(?P<roll>{_ROLL}) |(?P<digits>\d{{1,9}})(?: ?x | |(?!st\b|nd\b|rd\b|th\b)(?=[^\W\d]{{3}}))|(?=\w){_IN_WORDS} )",
    re.I,
)
_COUNT_LAST = re.compile(rf" ?\(x? ?(\d{{1,9}}|{_ROLL})\)| x ?(\d{{1,9}})\b", re.I)
_ASIDE = re.compile(r" ?(?:\(([^()]*)\)|\[([^\[\]]*)\])")
_AND = re.compile(r" (?:and|&|led by|plus) ", re.I)
_VARIETIES = ("giant", "large", "huge", "small", "lesser", "greater", "dire", "wild", "common", "normal")
_CLASS_AND_LEVEL = re.compile(r"[A-Z][A-Za-z/]{0,4} ?\d{1,2}")


def count_and_name(head: str) -> tuple[int | str | None, str, list[str]]:
    """The count may be dice. The third part is what stood in brackets."""
    text = re.sub(r"(?i)^(?:and|plus|with|led by|the) ", "", re.sub(r"\*(?!\d)", "", head).strip(" :.-([#"))
    counts = set[int | str]()
    if first := COUNT.match(text):
        counts.add(_count(first))
        text = text[first.end() :]
    if last := _COUNT_LAST.search(text):
        counts.add(int(number) if (number := last[1] or last[2]).isdecimal() else number)
        text = text[: last.start()] + text[last.end() :]
    if len(counts) > 1:
        raise Refusal(f"How many are {quoted(head.strip())}? Give one count.")
    asides = [round_ or square for round_, square in _ASIDE.findall(text)]
    return counts.pop() if counts else None, _ASIDE.sub("", text).strip(" :.-"), asides


def _count(found: re.Match[str]) -> int | str:
    if found["roll"] or found["digits"]:
        return found["roll"] or int(found["digits"])
    number = _TENS.get((found["tens"] or "").lower(), 0) + _NUMBERS.get((found["units"] or "").lower(), 0) or 1
    return number * _BUNCHES.get((found["bunch"] or "").lower(), 1) // (2 if found["half"] else 1)


def by_and(text: str, knows: Knows) -> list[str]:
    """ "4 orcs and ogre" is two creatures, and "sword and board fighter" is one."""
    first, *rest = _AND.split(text)
    parts = [first]
    for part, joint in zip(rest, _AND.findall(text), strict=True):
        if COUNT.match(part) or COUNT.match(parts[-1]) or knows(part) or "led" in joint:
            parts.append(part)
        else:
            parts[-1] += joint + part
    return parts


def before_a_block(pieces: list[str], knows: Knows, *, titled: bool) -> tuple[list[str], str, str]:
    """Of words that commas part: the creatures before the block's own, its head, and its title.

    `titled` is for a head that ends in a colon, as a named person's does.
    """
    *earlier, last = pieces
    if not earlier or COUNT.match(last) or len(by_and(last, knows)) > 1:
        *more, head = by_and(last, knows)
        return earlier + more, head, ""
    first = earlier[-1]
    count, noun, _ = count_and_name(first)
    variety = _ASIDE.sub("", last).strip()
    inverted = f"{first[: first.find(noun)]}{variety} {noun}{last[len(variety) :]}"
    if knows(f"{variety} {noun}") or (noun[:1].isupper() and variety.lower() in _VARIETIES):
        return earlier[:-1], inverted, ""
    if not noun[:1].isupper() or (knows(noun) and knows(variety)):
        return earlier, last, ""
    is_a_title = (" " in variety and not variety.istitle()) or _CLASS_AND_LEVEL.fullmatch(variety)
    if is_a_title or (titled and not count and not knows(noun) and (variety[:1].islower() or knows(variety))):
        return earlier[:-1], first, last
    if variety[:1].isupper() and not knows(variety):
        return earlier[:-1], inverted, ""
    if count and variety[:1].islower():
        return earlier, last, ""
    raise Refusal(
        f"Is {quoted(f'{first}, {variety}')} one creature or two? For one, take out the comma. For two, use a semicolon."
    )
