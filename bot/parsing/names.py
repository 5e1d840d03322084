"""Forgiving names."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import fuzz, process

from rules import Combatant, Refusal
from rules.words import fold, listed

T = TypeVar("T")
LONGEST_LIST = 6000


class Choice(NamedTuple, Generic[T]):
    name: str
    means: tuple[T, ...]
    family: str | None = None  # a group and its members share one
    exact_only: bool = False
    several: bool = False  # a group or a side
    yields: bool = False  # a character, whose name is not taken to beat a group's or a side's


def split(text: str) -> list[str]:
    if len(text) > LONGEST_LIST:
        raise Refusal(f"That list is too long. Keep it under {LONGEST_LIST} characters, or name a group.")
    return [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()]


def quoted(text: str) -> str:
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def among(
    combatants: Iterable[Combatant], counts: Callable[[Combatant], bool] = lambda c: c.standing
) -> list[Choice[Combatant]]:
    """Each by name, and each group and side, which mean those of their members who count."""
    groups: dict[str, list[Combatant]] = {}
    sides: dict[str, list[Combatant]] = {}
    choices = []
    for c in combatants:
        choices.append(Choice(c.name, (c,), c.group, yields=c.is_character))
        counted = [c] if counts(c) else []
        sides.setdefault(c.side, []).extend(counted)
        if c.group:
            groups.setdefault(c.group, []).extend(counted)
    choices += [Choice(name, tuple(members), name, several=True) for name, members in groups.items()]
    return choices + [Choice(name, tuple(members), exact_only=True, several=True) for name, members in sides.items()]


def pick_all(text: str, choices: Sequence[Choice[T]], where: str = "in this fight") -> list[T]:
    parts = split(text)
    if not parts:
        raise Refusal("Give a name, or several with commas between them.")
    if len(parts) > 1 and any(choice.name.casefold() == text.strip().casefold() for choice in choices):
        parts = [text]  # a name with a comma in it
    picked = {id(each): each for part in parts for each in pick(part, choices, where)}
    return list(picked.values())


def pick(text: str, choices: Sequence[Choice[T]], where: str = "in this fight") -> tuple[T, ...]:
    found = _matches(text, choices)
    if not found:
        near = process.extractOne(
            text[:100], [c.name for c in choices], scorer=fuzz.WRatio, processor=fold, score_cutoff=60
        )
        advice = f"Did you mean {near[0]}?" if near else "Pick a name from the list that appears as you type."
        raise Refusal(f"Nobody {where} is called {quoted(text)}. {advice}")
    choice = found[0]
    if len(found) > 1:
        if choice.family is None or any(other.family != choice.family for other in found):
            names = dict.fromkeys(other.family or other.name for other in found)
            raise Refusal(f"{quoted(text)} could be {listed(list(names)[:5], 'or')}. Type more of the name.")
        choice = next((other for other in reversed(choices) if other.name == choice.family), choice)
    if not choice.means:
        raise Refusal(f"None of {choice.name} is left standing. To mean the fallen, give their own names.")
    return choice.means


def _exactly(text: str, choices: Sequence[Choice[T]]) -> Choice[T] | None:
    """Where one shares a name with several, "all" and "only" tell them apart."""
    key, qualifier = fold(text), ""
    found = [choice for choice in choices if fold(choice.name) == key]
    if not found and (words := re.fullmatch(r"(?is)\s*(the|all|only)\s+(?:the\s+)?(.*)", text)):
        key, qualifier = fold(words[2]), words[1].lower()
        found = [choice for choice in choices if fold(choice.name) == key]
    if qualifier in ("all", "only"):
        found.sort(key=lambda choice: choice.several != (qualifier == "all"))
    elif len(found) > 1 and found[0].yields and found[-1].several:
        name = found[0].name
        raise Refusal(f"“{name}” is both a character and several others. Say “only {name}” or “all {name}”.")
    return found[0] if found else None


def _matches(text: str, choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """The best kind of match that finds anything: whole name, whole word, then the start of either."""
    if exact := _exactly(text, choices):
        return [exact]
    key = fold(text)
    stem = key.rstrip("0123456789")
    number = key[len(stem) :]
    loose = [(c, [fold(word) for word in re.split(r"[\s-]+", c.name)]) for c in choices if not c.exact_only]
    if number:
        # "orc 1" must never mean Orc 10.
        loose = [(c, words[:-1]) for c, words in loose if words[-1] == number]
    tails = [(c, words, ["".join(words[start:]) for start in range(len(words))]) for c, words in loose]
    return [c for c, words, ends in tails if stem in words or stem in ends] or [
        c for c, _, ends in tails if stem and any(end.startswith(stem) for end in ends)
    ]


def suggest(text: str, names: Iterable[str]) -> list[str]:
    """Names for autocomplete, those that begin with the text first."""
    key = fold(text)
    found = [name for name in dict.fromkeys(names) if key in fold(name)]
    return sorted(found, key=lambda name: not fold(name).startswith(key))
