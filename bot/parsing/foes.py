"""The option `foes`: a typed list, stat lines as adventures print them, or the names of prepared foes and monsters."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from bot.parsing import figures as figures_text
from bot.parsing import stat_heads, stat_lines
from bot.parsing.names import LONGEST_LIST, quoted
from bot.parsing.stat_lines import Entry
from rules import Figures, Foes, Refusal, Roll, kin, limits
from rules.books.shelf import BOOKS
from rules.words import fold, singular, tidy

_EXAMPLE = "4 orcs, ogre hp 19"
_PLACING = ("hidden", "distance", "distance_roll")
_SPELL_LEVEL = re.compile(
    r"(?i)\b(?:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth)(?:[- ]level)?\W*|\blevel \d\W*|\(\d\)|\(?x ?\d\)?|^\d x? ?"
)


class Reading(NamedTuple):
    foes: Foes
    ignored: tuple[str, ...] = ()
    typed: frozenset[str] = frozenset()  # the figures that were given, even as their defaults


class _Saved:
    """A table's prepared foes. One that is a single creature is also the table's own kind of monster."""

    def __init__(self, prepared: Mapping[str, Sequence[Foes]]) -> None:
        self._prepared = prepared
        self._titles = {fold(singular(title)): title for title in prepared} | {fold(title): title for title in prepared}

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._titles or fold(singular(name)) in self._titles

    def __getitem__(self, name: str) -> Sequence[Foes]:
        return self._prepared[self._titles.get(fold(name)) or self._titles[fold(singular(name))]]

    def refuse_near_miss(self, name: str) -> None:
        """Otherwise a slip would announce a monster named after the GM's notes."""
        if near := process.extractOne(fold(name), list(self._titles), scorer=fuzz.ratio, score_cutoff=80):
            title = quoted(self._titles[near[0]])
            raise Refusal(f"Did you mean the prepared {title}? For a creature of this name, put a count first.")


def in_a_book(name: str) -> bool:
    return any(book.has(name) for book in BOOKS)


def read(text: str, prepared: Mapping[str, Sequence[Foes]]) -> list[Reading]:
    if len(text) > LONGEST_LIST:
        raise Refusal(f"That is too long for foes. Keep it under {LONGEST_LIST} characters, and /add the rest.")
    saved = _Saved(prepared)
    if fold(text) in map(fold, prepared):
        return [Reading(foes) for foes in saved[text]]
    readings: list[Reading] = []
    for entry in stat_lines.entries(text, lambda name: in_a_book(name) or name in saved):
        readings += _readings(entry, saved)
        if sum(reading.foes.count for reading in readings) > limits.COMBATANTS:
            raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants. Bring in fewer.")
    if not readings:
        raise Refusal(f"Name the foes, like: {_EXAMPLE}")
    return readings


def _readings(entry: Entry, saved: _Saved) -> list[Reading]:
    placing = {name: entry.figures[name] for name in _PLACING if name in entry.figures}
    only_placed = not entry.printed and entry.figures.keys() == placing.keys()
    if only_placed and entry.head in saved:
        return [Reading(_placed(foes, placing)) for foes in saved[entry.head]]
    count, name, asides = stat_heads.count_and_name(entry.head)
    if only_placed and count is None and name in saved:
        return [Reading(_placed(foes, placing)) for foes in saved[name]]
    if not re.search(r"[^\d\s]", name):
        raise Refusal(f"Whose figures are those? Put a name first, like: {_EXAMPLE}")
    reading = _reading(entry, count, name, asides)
    if name in saved and len(own := saved[name]) == 1 and own[0].count == 1:
        return [reading._replace(foes=kin.like(own[0], reading.foes, reading.typed))]
    if only_placed and count is None and not in_a_book(name):
        saved.refuse_near_miss(name)
    return [reading]


def _placed(foes: Foes, placing: dict[str, Any]) -> Foes:
    elsewhere = {"distance": None, "distance_roll": None} if placing.keys() - {"hidden"} else {}
    return Foes.checked(**dict(foes) | elsewhere | {name: value or None for name, value in placing.items()})


def _reading(entry: Entry, count: int | str | None, name: str, asides: list[str]) -> Reading:
    figures = figures_text.settled(entry.figures)
    if name.lower().startswith("hidden "):
        name, figures["hidden"] = name[len("hidden ") :], True
    listed = figures.pop("hp", [])
    if count is None and len(listed) > 1 and singular(name) != name and not any(times for _, times in listed):
        count = len(listed)
    notes = [*asides, *entry.notes]
    if not figures.get("hidden") and any(
        re.match(r"(?i)(?:lies|lurks|waits|is|are)? ?hidden\b", note) for note in notes
    ):
        raise Refusal(
            f"Is {quoted(name)} hidden from the players? End its line with “; hidden”, or take that word out."
        )
    own = {key: figures.pop(key, None) or None for key in (*_PLACING, "hit_dice", "hp_roll")}
    foes = Foes.checked(
        name=tidy(name.title() if name.isupper() and len(name) > 3 else name),
        count=None if isinstance(count, str) else count,
        count_roll=str(Roll.parse(count)) if isinstance(count, str) else None,
        hit_points=_hit_points(listed, count if isinstance(count, int) else None, name),
        note=_note(notes),
        spells=_spells(entry.spells),
        figures=Figures().changed(**figures),
        **own,
    )
    return Reading(foes, tuple(entry.ignored), frozenset(figures))


def _note(remarks: list[str]) -> str | None:
    telling = (
        each for each in dict.fromkeys(remarks) if not re.fullmatch(r"(?i)[a-z ]+:? (?:none|nil|standard)", each)
    )
    note = " ".join("; ".join(telling).split())
    return (
        tidy(note if len(note) <= limits.NOTE else f"{note[: limits.NOTE - 1]}…", "A note", limits.NOTE)
        if re.search(r"\w", note)
        else None
    )


def _spells(lists: list[str]) -> tuple[str, ...]:
    names = (
        _SPELL_LEVEL.sub("", part.strip()).strip(" .:()*_") for each in lists for part in re.split("[,;/]| and ", each)
    )
    named = (
        name
        for name in names
        if re.search(r"[^\W\d]{3}", name) and len(name) <= limits.NAME and name.lower() not in ("none", "nil")
    )
    return tuple(dict.fromkeys(tidy(name) for name in named))[: limits.SPELLS_KNOWN]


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
