"""The words before a creature's figures: which are its name, which are other creatures, and which only describe."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from bot.parsing import stat_counts
from bot.parsing.names import quoted
from bot.parsing.stat_counts import COUNT
from bot.parsing.stat_spelling import split_outside_brackets
from rules import Refusal, limits
from rules.words import singular

Knows = Callable[[str], bool]
"""Whether a name is that of a known kind of monster."""

_COMMA, _SEMICOLON, _SEPARATOR = re.compile(","), re.compile(";"), re.compile("[,;]")
_AND = re.compile(r"( (?:and|&|led by|plus) )", re.I)
_PLACE = re.compile(r"^[^:,;]{1,80}:\s(?=\d)")  # "Guard room: 4 orcs"
_FULL_STOP = re.compile(r"(?:(?<=[a-z]{3})|(?<=\d))[.!?]\s(?![(\[])|:\s(?=\d+ [A-Za-z]{3})")
_CLASS_AND_LEVEL = re.compile(r"[A-Z][A-Za-z/]{0,4} ?\d{1,2}|\d.*")  # "C3", or "3rd-level cleric"
_VARIETIES = ("giant", "large", "huge", "small", "lesser", "greater", "dire", "wild", "common", "normal")
_LONGEST_NAME = 4  # words; more may be a sentence

# A heading is in capitals, so a sentence under it starts at the last capital before a small letter.
_OPENER = r"(?:An?|The|These|This|They)\s"
_HEADING_WORD = rf"(?:\([^()]{{1,40}}\)|(?!{_OPENER})[A-ZÀ-Þ][^\s:.]{{0,30}})"
_HEADING = re.compile(
    rf"""
    (?P<name> [A-ZÀ-Þ][^\s:.]{{0,30}} (?:\s(?:of\s(?:the\s)?|the\s)?{_HEADING_WORD}){{0,6}} ) (?<!,)\s
    (?= [A-Z][^\s:]{{0,30}} \s (?:\([^()]{{1,40}}\),?\s)? [a-z\d] | [A-Z][a-z]+\.\s | {_OPENER} | \d )
    """,
    re.X,
)
_FIRST_LINE = re.compile(r"(?P<name>[^\n.:\d]{2,40})\n(?=[A-Z\d])")


class Lead(NamedTuple):
    earlier: list[str]  # the heads of creatures with no figures
    head: str
    description: list[str]


def listed(lines: str, knows: Knows) -> list[str]:
    """The heads in a typed list."""
    heads = []
    for piece in split_outside_brackets(_SEPARATOR, _PLACE.sub("", lines)):
        rows: list[str] = []
        for row in filter(None, (row.strip(" .:") for row in piece.split("\n"))):
            if rows and _is_wrapped(rows[-1], row, knows):
                rows[-1] += f" {row}"
            else:
                rows.append(row)
        heads += [head for row in rows for head in _by_and(row, knows)]
    return heads


def is_known(words: str, knows: Knows) -> bool:
    return len(words) <= limits.NAME and knows(stat_counts.head(words).name)


def heading(lines: str, start: int, end: int) -> int | None:
    """Where a name ends, if the words from `start` are a heading and then a description."""
    found = _HEADING.match(lines, start, end) or _FIRST_LINE.match(lines, start, end)
    if not found:
        return None
    below = lines[found.end() : end].rstrip()
    is_prose = below.endswith((".", "!", "?")) or len(below[:80].split()) >= 3
    return found.end("name") if is_prose and not below.endswith(":") and not below.isupper() else None


def before_a_block(lines: str, knows: Knows, *, under_a_heading: bool) -> Lead:
    if under_a_heading and (name_ends := heading(lines, 0, len(lines))):
        lead = _by_commas(lines[:name_ends].replace("\n", " "), knows, alone=True)
        return lead._replace(description=[*lead.description, lines[name_ends:].replace("\n", " ")])
    titled = lines.rstrip().endswith(":")
    text = lines.replace("\n", " ") if under_a_heading else _unwrapped(lines, knows)
    *sentences, last = split_outside_brackets(_FULL_STOP, text.strip(" ,;:.-"))
    opening, last = _at_its_count(last)
    last, _, aside = last.partition(": ")  # "Spy: F5; AC 2"
    *others, last = split_outside_brackets(_SEMICOLON, last)
    lead = _by_commas(last, knows, alone=under_a_heading, titled=titled)
    earlier = listed(";".join(others), knows) + lead.earlier
    creatures = [each for each in sentences if COUNT.match(each) and is_known(each, knows)]
    prose = [each for each in sentences if each not in creatures]
    return Lead(creatures + earlier, lead.head, [*lead.description, aside, *prose, opening])


def _is_wrapped(above: str, below: str, knows: Knows) -> bool:
    """In a list, a line is a creature unless it is plainly the rest of the one above."""
    unfinished = COUNT.fullmatch(f"{above[:40]} ") or above.endswith((" and", " by"))
    return bool(unfinished) or below.startswith("(") or is_known(f"{above[: limits.NAME]} {below}", knows)


def _unwrapped(lines: str, knows: Knows) -> str:
    """Before a block, a line is the rest of the one above unless that is plainly a creature."""
    rows = lines.strip().split("\n")
    text = rows[:1]
    for above, below in pairwise(rows):
        counted_plural = COUNT.match(above) and len(above) <= limits.NAME and singular(above) != above
        known = is_known(above, knows) and (COUNT.match(below) or is_known(below, knows))
        parted = (counted_plural or known) and below[0].isalnum() and not _is_wrapped(above, below, knows)
        text += ["; " if parted and not _AND.match(f" {below} ") else " ", below]
    return "".join(text)


def _at_its_count(words: str) -> tuple[str, str]:
    """Part "Behind the door wait" from "4 orcs"."""
    first = _SEPARATOR.split(words, maxsplit=1)[0].partition("(")[0]
    counts = [gap.end() for gap in re.finditer(" ", first) if COUNT.match(first, gap.end())]
    starts = [at for at in counts if not _AND.search(first, max(0, at - 8), at) and not first[at].isupper()]
    if not starts or first.count(" ", 0, starts[-1]) < 2:
        return "", words
    if COUNT.match(first) and len(first.split()) <= _LONGEST_NAME:  # "half a dozen orcs"
        return "", words
    return words[: starts[-1]], words[starts[-1] :]


def _by_and(text: str, knows: Knows) -> list[str]:
    """Two creatures in "4 orcs and ogre", and one in "sword and board fighter"."""
    first, *rest = _AND.split(text)
    parts = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        if COUNT.match(part) or COUNT.match(parts[-1]) or is_known(part, knows) or "led" in joint:
            parts.append(part)
        else:
            parts[-1] += joint + part
    return parts


def _by_commas(text: str, knows: Knows, *, alone: bool, titled: bool = False) -> Lead:
    """`alone` is for a manual's heading, which is never a list. `titled` is for words that end in a colon."""
    *earlier, last = [part.strip() for part in split_outside_brackets(_COMMA, text) if part.strip()] or [""]
    *more, after_and = [last] if alone else _by_and(last.removeprefix("and "), knows)
    if not earlier or more or last.startswith("and ") or (COUNT.match(last) and not titled):
        return Lead(listed(",".join(earlier), knows) + more, after_and, [])
    first, before = earlier[-1], listed(",".join(earlier[:-1]), knows)
    match _second_part(first, last, knows, alone=alone, titled=titled):
        case "variety":
            return Lead(before, _inverted(first, last), [])
        case "title":
            return Lead(before, first, [last])
        case _:
            return Lead(before + _by_and(first, knows), last, [])


def _second_part(first: str, second: str, knows: Knows, *, alone: bool, titled: bool) -> str:
    """What follows the comma of "Toad, Mire", of "Hesk, captain of the gate" and of "wolf, ogre"."""
    count, noun, _ = stat_counts.head(first)
    its_count, other, _ = stat_counts.head(second)
    if its_count and second[0].isdigit():
        return "creature"
    if knows(f"{other} {noun}") or (noun[:1].isupper() and other.lower() in _VARIETIES):
        return "variety"
    if not noun[:1].isupper() or (knows(noun) and (its_count or knows(other)) and not alone):
        return "creature"
    in_capitals = all(word[0].isupper() for word in other.split())
    a_person = titled and not count and not knows(noun)
    if _CLASS_AND_LEVEL.fullmatch(other) or (" " in other and not in_capitals and not count and not knows(other)):
        return "title"
    if a_person and (not in_capitals or knows(other) or " " in noun):
        return "title"
    if alone or (in_capitals and not knows(other)):
        return "variety"
    if count or knows(noun):
        return "creature"
    raise Refusal(
        f"Is {quoted(f'{first}, {other}')} one creature or two? For one, take out the comma. For two, use a semicolon."
    )


def _inverted(first: str, second: str) -> str:
    """Turn "2 Toads, Mire (young)" into "2 Mire Toads (young)"."""
    count = COUNT.match(first)
    at = count.end() if count else 0
    variety, bracket, aside = second.partition("(")
    joint = "" if variety.rstrip().endswith("-") else " "  # "Sphinx, Andro-"
    return f"{first[:at]}{variety.rstrip()}{joint}{first[at:]} {bracket}{aside}".rstrip()
