"""Cutting `foes` into creatures: each a head such as "4 orcs", labelled figures, and remarks.

Commas and semicolons part creatures in a typed list, but figures in a printed line, so the text is walked from
label to label rather than split.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any

from bot.parsing.names import quoted
from bot.parsing.stat_labels import FLAGS, NAMED_LABEL
from bot.parsing.stat_values import READERS
from rules import Refusal

_PLAIN = str.maketrans(
    {"‘": "'", "’": "'", "′": "'", "´": "'", "“": '"', "”": '"', "″": '"', "×": "x", "½": "1/2", "¼": "1/4", "|": ";"}
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"•": ";", "\n": ";"}
)
_LETTER = re.compile(r"[^\W\d]")
GAP = re.compile(r"[\s,;.:()\[\]]*")
_BREAK = re.compile(r"[,;]|\.(?: |$)")
_RESPELLINGS = (
    (r"(?i)\((\d+) ?hp\)", r"(hp \1)"),
    (r"\b(H(?=\.[PD]\.)|A(?=\.C\.))\.(\w)\.", r"\1\2"),  # H.P.
    (r"\bD(?=\d+[-d]\d)", "D "),
)
_NOT_A_CREATURE = r"f(?:ee|oo)?t|yards?|rounds?|turns?|segments?|days?|[cesgpxh]p|in|of|or|per|to|x|times?|attacks?"
_SOME_CREATURES = re.compile(
    rf"(?:\d+|an?) (?!(?:{_NOT_A_CREATURE})\b)[^\W\d][\w'-]*(?: [\w'-]+)?(?= ?(?:[,;(:]|$))", re.I
)
_AND_MORE = re.compile(r" (?:and|&|led by|plus) (?=(?:\d+|an?) [^\W\d])", re.I)
_CLASS_AND_LEVEL = re.compile(r"[A-Z][A-Za-z/]{0,4} ?\d{1,2} ?[:(]")
_ANYWHERE = ("hidden", "caster", "routine", "distance")  # a GM adds these to the end of a pasted line
_ONCE_EACH = ("ac", "hd", "hp")
_NEEDS_A_NUMBER = ("ac", "hp", "hd", "thac0", "dex", "init", "distance", "move", "attacks", "damage", "surprised_on")


@dataclass
class Entry:
    head: str
    figures: dict[str, Any] = field(default_factory=dict)
    labels: set[str] = field(default_factory=set)
    ignored: list[str] = field(default_factory=list)
    ends_in_a_figure: bool = False  # rather than in a remark, which may have commas of its own
    printed: bool = False  # its figures are parted as a book parts them


def entries(text: str) -> list[Entry]:
    return _Walk(respelt(text)).entries()


def respelt(text: str) -> str:
    """With one kind of quote, dash and break."""
    plain = " ".join(text.translate(_PLAIN).replace("**", "*").split())
    for printed, usual in _RESPELLINGS:
        plain = re.sub(printed, usual, plain)
    return plain


class _Walk:
    def __init__(self, text: str) -> None:
        self.text = text
        self.labels = {label.start(): label for label in NAMED_LABEL.finditer(text)}
        self.depths = [0]
        for character in text:
            self.depths.append(max(0, self.depths[-1] + (character in "([") - (character in ")]")))
        # Where a head can end is worked out once, or each remark would search the rest of the text again.
        self.sure = {at for at, label in self.labels.items() if self._may_be_label(label)}
        marks = {mark.start() for mark in re.finditer(f"[,;:]|(?={_AND_MORE.pattern})", text, re.I)}
        self.breaks = sorted(self.sure | {at for at in marks if not self.depths[at]})

    def entries(self) -> list[Entry]:
        found, at = [], self._past_gap(0)
        while at < len(self.text):
            end = self._head_end(at)
            if (
                self.text[end : end + 1] == ":"
                and re.match(r": ?\d+ [^\W\d]", self.text[end:])
                and end + 2 not in self.labels
            ):
                at = self._past_gap(end)  # "Guard room: 4 orcs"
                continue
            entry = Entry(self.text[at:end], printed=self.text[end : end + 1] == ":" or self.depths[end] > 0)
            found.append(entry)
            at = self._read_figures(entry, end)
        return found

    def _past_gap(self, at: int) -> int:
        gap = GAP.match(self.text, at)
        return gap.end() if gap else at

    def _head_end(self, start: int) -> int:
        letter = _LETTER.search(self.text, start)
        for at in self.breaks[bisect_right(self.breaks, start) :]:
            if at not in self.sure or (letter and letter.start() < at):
                return at
        return len(self.text)

    def _may_be_label(self, label: re.Match[str]) -> bool:
        try:
            return self._is_surely_label(label)
        except Refusal:  # it is one, and its value is asked about if it is read
            return True

    def _is_surely_label(self, label: re.Match[str]) -> bool:
        """Whether a word such as "move" or "shield" is a label here, and not part of a name."""
        key, word = label.lastgroup or "", label[0].strip()
        if word.endswith((":", "=")) or key in ("hp", "ac", "thac0"):
            return True
        if key in FLAGS:
            return label.end() in self.labels or not self.text[label.end() : label.end() + 1].isalpha()
        if key == "unused":
            return len(word) == 2 and word.isupper()
        return READERS[key](self.text, label.end()) is not None

    def _read_figures(self, entry: Entry, end: int) -> int:
        """Read on from a head, and return where the next creature begins."""
        bracketed = self.depths[end] > 0
        while (at := self._past_gap(end)) < len(self.text):
            if (more := _AND_MORE.match(self.text, at - 1)) and not self.depths[at]:
                return more.end()
            parted = bool(_BREAK.search(self.text[end:at]))
            closed = bracketed and not self.depths[at]
            label = self.labels.get(at)
            if label and self._belongs_to(entry, label, parted):
                in_capitals = parted and bool(entry.labels) and not label[0].islower()
                entry.printed |= in_capitals or ":" in label[0] or label.lastgroup == "unused"
                end = self._read_figure(entry, label, nested=self.depths[at] > bracketed)
            elif not self.depths[at] and (parted or closed) and (closed or self._begins_creature(entry, at)):
                return at
            else:
                start = at - (self.text[at - 1] in "([")
                end = self._remark_end(at, entry)
                entry.ignored.append(self._balanced(start, end))
        return at

    def _belongs_to(self, entry: Entry, label: re.Match[str], parted: bool) -> bool:
        """After a comma in a typed list, "level 2 fighter" and "weapon master" are creatures."""
        if entry.printed or not parted:
            return True
        return label.lastgroup not in ("level", "weapon") and self._is_surely_label(label)

    def _read_figure(self, entry: Entry, label: re.Match[str], nested: bool) -> int:
        key = label.lastgroup or ""
        repeated = key in entry.labels
        if repeated and key in _ONCE_EACH and not nested:
            raise Refusal(
                f"{quoted(entry.head.strip())} has {key.upper()} twice. "
                "If that is a second creature, put its name first, after a semicolon."
            )
        read = None if repeated or key == "unused" else READERS[key](self.text, label.end())
        if read is None:
            if key in _NEEDS_A_NUMBER and not (entry.printed or repeated or ":" in label[0]):
                raise Refusal(
                    f"What is the {key} of {quoted(entry.head.strip())}? Put a number after it, or leave it out."
                )
            end = self._remark_end(label.end(), entry)
            entry.ignored.append(self._balanced(label.start(), end))
            return end
        entry.labels.add(key)
        entry.ends_in_a_figure = True
        entry.ignored += read[0].pop("notes", [])
        entry.figures |= read[0]
        return read[1]

    def _begins_creature(self, entry: Entry, at: int) -> bool:
        """In a printed line, words after a break are a remark unless figures of their own follow."""
        if not entry.labels and _CLASS_AND_LEVEL.match(self.text, at):
            return False  # "Evil priest, C3: AC 2"
        if not entry.printed or (entry.ends_in_a_figure and _SOME_CREATURES.match(self.text, at)):
            return True
        label = self.labels.get(self._past_gap(end := self._head_end(at)))
        if label is None or self.text[end] in ",;":
            return False
        counted = re.match(r"\d+ [^\W\d]", self.text[at:end]) and label.lastgroup in _ANYWHERE
        return bool(counted) or (label.lastgroup in entry.labels and label.lastgroup in (*_ONCE_EACH, "move"))

    def _remark_end(self, start: int, entry: Entry) -> int:
        depth, entry.ends_in_a_figure = self.depths[start], False
        for at in range(start, len(self.text)):
            label = self.labels.get(at)
            fresh = (
                label and label.lastgroup not in entry.labels and (label[0].isupper() or label.lastgroup in _ANYWHERE)
            )
            loose = fresh or not entry.printed
            ends = label and (":" in label[0] or (loose and label[0] != "D " and self._is_surely_label(label)))
            if at > start and self.depths[at] <= depth and ends:
                return at
            parted = _BREAK.match(self.text, at) or (not entry.printed and self.text[at] == ":" and at > start)
            if self.depths[at] <= depth and (parted or self.depths[at + 1] < depth):
                return at
        return len(self.text)

    def _balanced(self, start: int, end: int) -> str:
        remark = self.text[start:end].strip()
        return remark[1:] if self.depths[end] > self.depths[start] and remark[:1] in "([" else remark


def is_only_figures(name: str) -> bool:
    """A stat line pasted without its name."""
    label = NAMED_LABEL.match(name)
    return label is not None and label.lastgroup in _ONCE_EACH and not name[label.end() : label.end() + 1].isalpha()
