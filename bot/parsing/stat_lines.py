"""Cutting `foes` into creatures: each a head such as "4 orcs", labelled figures, and remarks.

Commas and semicolons part creatures in a typed list, but figures in a printed line, so the text is walked from
label to label rather than split.
"""

import re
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
_GAP = re.compile(r"[\s,;.:()\[\]]*")
_BREAK = re.compile(r"[,;]|\.(?: |$)")
_ONCE_EACH = ("ac", "hd", "hp")
_NEEDS_A_NUMBER = ("ac", "hp", "hd", "thac0", "dex", "init", "distance", "move", "attacks", "damage", "surprised_on")


@dataclass
class Entry:
    head: str
    figures: dict[str, Any] = field(default_factory=dict)
    labels: set[str] = field(default_factory=set)
    ignored: list[str] = field(default_factory=list)
    printed: bool = False  # its figures are parted as a book parts them


def entries(text: str) -> list[Entry]:
    plain = " ".join(text.translate(_PLAIN).replace("**", "*").split())
    return _Walk(re.sub(r"(?i)\((\d+) ?hp\)", r"(hp \1)", plain)).entries()


class _Walk:
    def __init__(self, text: str) -> None:
        self.text = text
        self.labels = {label.start(): label for label in NAMED_LABEL.finditer(text)}
        self.depths = [0]
        for character in text:
            self.depths.append(max(0, self.depths[-1] + (character in "([") - (character in ")]")))

    def entries(self) -> list[Entry]:
        found, at = [], self._past_gap(0)
        while at < len(self.text):
            end = self._head_end(at)
            entry = Entry(self.text[at:end])
            found.append(entry)
            at = self._read_figures(entry, end)
        return found

    def _past_gap(self, at: int) -> int:
        gap = _GAP.match(self.text, at)
        return gap.end() if gap else at

    def _head_end(self, start: int) -> int:
        for at in range(start, len(self.text)):
            if self.text[at] in ",;" and not self.depths[at]:
                return at
            named = re.search(r"[^\W\d]", self.text[start:at]) if at in self.labels else None
            if named and self._is_surely_label(self.labels[at]):
                return at
        return len(self.text)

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
            parted = bool(_BREAK.search(self.text[end:at]))
            closed = bracketed and not self.depths[at]
            label = self.labels.get(at)
            if label and (self._is_surely_label(label) or entry.printed or not parted):
                entry.printed |= bool(entry.labels) and (parted or ":" in label[0] or label.lastgroup == "unused")
                end = self._read_figure(entry, label, nested=self.depths[at] > bracketed)
            elif not self.depths[at] and (parted or closed) and (closed or self._begins_creature(entry, at)):
                return at
            else:
                start = at - (self.text[at - 1] in "([")
                end = self._remark_end(at, entry)
                entry.ignored.append(self._balanced(start, end))
        return at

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
        entry.ignored += read[0].pop("notes", [])
        entry.figures |= read[0]
        return read[1]

    def _begins_creature(self, entry: Entry, at: int) -> bool:
        """In a printed line, words after a break are a remark unless figures of their own follow."""
        if not entry.printed:
            return True
        label = self.labels.get(self._head_end(at))
        return label is not None and (label.lastgroup in entry.labels or label.lastgroup in FLAGS)

    def _remark_end(self, start: int, entry: Entry) -> int:
        depth = self.depths[start]
        for at in range(start, len(self.text)):
            label = self.labels.get(at)
            loose = not entry.printed or (label and label[0].isupper() and label.lastgroup not in entry.labels)
            ends = label and (":" in label[0] or (loose and label[0] != "D " and self._is_surely_label(label)))
            if at > start and self.depths[at] <= depth and ends:
                return at
            if self.depths[at] <= depth and (_BREAK.match(self.text, at) or self.depths[at + 1] < depth):
                return at
        return len(self.text)

    def _balanced(self, start: int, end: int) -> str:
        remark = self.text[start:end].strip()
        return remark[1:] if self.depths[end] > self.depths[start] and remark[:1] in "([" else remark


def is_only_figures(name: str) -> bool:
    """A stat line pasted without its name."""
    label = NAMED_LABEL.match(name)
    return label is not None and label.lastgroup in _ONCE_EACH and not name[label.end() : label.end() + 1].isalpha()
