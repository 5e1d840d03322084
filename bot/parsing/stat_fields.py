"""Reading a block's fields into its entry. Whatever is not a figure is kept for the GM."""

import re
from typing import Any

from bot.parsing import stat_variants
from bot.parsing.stat_blocks import Field
from bot.parsing.stat_entry import Entry
from bot.parsing.stat_labels import NAMED_LABEL
from bot.parsing.stat_spelling import split_outside_brackets
from bot.parsing.stat_values import READERS

# What a GM adds to the end of a pasted block. Books put their own labels in capitals.
_OWN_WORD_LAST = re.compile(
    r"""
    (?<!\bis)(?<!\bare)(?<!\bbe)(?<!\bwell)(?<!\bremain)(?<!\bkept)(?<!\blies)(?<!\bspell)  # not "the gem is hidden"
    [ ,;.]+
    (?P<word> hidden | caster | routine | distance\ \S{1,20}(?:\ feet)? | (?:column|hd|ac)\ -?\d\d? )
    [ ,;.]*$
    """,
    re.X,
)
_MOST_OWN_WORDS = 7
_NOTHING = re.compile(r"(?:none|nil|standard|n/a|no|-)?", re.I)
_HEDGE = re.compile(r"(?:usually|naturally|normally|typically|base|at least|about) ", re.I)
_VALUE_ENDS = re.compile(r"(?<=\.) (?=[A-Z])|; | (?=[A-Z][a-z]+(?: [a-z]+){3}| ?[A-Z][a-z]+(?: [a-z]+){0,2}:)")
_SPELLS_END = re.compile(r"(?<=\.) (?!\d)|; (?!\(?\d|(?:level|first|second|third|fourth|fifth)\b)", re.I)
_SPELLS_WITHIN = re.compile(r"\bspells? ?\((?P<list>[a-z][^()]{2,300})\)", re.I)
_ALREADY_A_ROUND = ("wandering group", "lair group")  # Dark Dungeons
_FEET_ALONE = re.compile(r"(?P<feet>\d{1,3})(?:'| ?ft\b\.?)(?: \((?P<second>\d{1,3})'\))?")


def read(entry: Entry, fields: list[Field]) -> None:
    *fields, last = fields
    value, own = _own_words(last.value)
    fields = stat_variants.one_creature(entry, [*fields, last._replace(value=value)], own)
    per_round = _gives_feet_a_round(fields)
    for field in fields:
        if field.key in own:
            entry.ignored += [] if field.key == "hd" else [f"{field.label} {field.value.strip(' ,;')}"]
        if field.key in ("", "special", "unused", "spells"):
            _remark(entry, field)
        elif field.key == "hd" or field.key not in own:
            _figure(entry, field, per_round=per_round)
    for key, words in own.items():
        if (label := NAMED_LABEL.match(words)) and (found := READERS[key](words, label.end())):
            entry.take(found[0])


def _own_words(value: str) -> tuple[str, dict[str, str]]:
    own: dict[str, str] = {}
    while len(own) < _MOST_OWN_WORDS and (found := _OWN_WORD_LAST.search(value, max(0, len(value) - 50))):
        key = found["word"].partition(" ")[0]
        if key in own:
            break
        own[key], value = found["word"], value[: found.start()]
    return value, own


def _gives_feet_a_round(fields: list[Field]) -> bool:
    """Basic Fantasy and Dark Dungeons print 40' for what B/X prints as 120' (40'). Their labels give them away."""
    labels = {field.label.rstrip(": ") for field in fields}
    basic_fantasy = {"Mv", "Sv"} <= labels or {"Movement", "Save As"} <= labels
    return basic_fantasy or any(label.lower() in _ALREADY_A_ROUND for label in labels)


def _figure(entry: Entry, field: Field, *, per_round: bool) -> None:
    value = field.value.strip()
    hedge = _HEDGE.match(value)
    found = (per_round and field.key == "move" and _move_a_round(value)) or READERS[field.key](
        value, hedge.end() if hedge else 0
    )
    if not found:
        _remark(entry, field._replace(key="special"))
        return
    figures, rest = found[0], value[found[1] :]
    qualifier, *sentences = _VALUE_ENDS.split(rest, maxsplit=1)
    if re.search(r"\w", qualifier) and not qualifier.startswith(", "):
        # "(8 with a leader)" means nothing without "Morale 6".
        figures["notes"] = [f"{field.label} {value[: found[1]]}{qualifier}", *sentences]
    else:
        figures["notes"] = [*figures.get("notes", ()), rest]
    entry.take(figures)


def _move_a_round(value: str) -> tuple[dict[str, Any], int] | None:
    found = _FEET_ALONE.search(value, 0, 30)
    if not found or int(found["second"] or 0) * 3 == int(found["feet"]):
        return None
    return {"move": round(int(found["feet"]) * 3 / 10)}, found.end()


def _remark(entry: Entry, field: Field) -> None:
    ends = _SPELLS_END if field.key == "spells" else _VALUE_ENDS
    first = split_outside_brackets(ends, field.value)[0]
    printed, rest = f"{field.label} {first.strip(' ,;.')}".strip(), field.value[len(first) :]
    if field.key == "spells":
        entry.spells.append(first)
        entry.notes.append(rest)
    elif field.key == "unused" or (field.key and _NOTHING.fullmatch(first.strip(" ,;."))):
        entry.ignored.append(printed)
        entry.notes.append(rest)
    else:
        entry.spells += [found["list"] for found in _SPELLS_WITHIN.finditer(field.value)]
        entry.notes.append(f"{field.label} {field.value}")
