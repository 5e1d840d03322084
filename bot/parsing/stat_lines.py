"""Cutting `foes` into creatures, each a head such as "4 orcs" with its figures.

In a printed block, and in the sentences after it, text that is not a figure is that creature's note. In a typed list, a
comma starts a new creature. So the text is walked from label to label, and each stretch is looked at only once.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any

from bot.parsing import stat_heads
from bot.parsing.names import quoted
from bot.parsing.stat_heads import COUNT, Knows
from bot.parsing.stat_labels import FLAGS, NAMED_LABEL
from bot.parsing.stat_values import READERS, SEVERAL_COLUMNS
from rules import Refusal
from rules.books import weapons

Label = re.Match[str]

_PLAIN = str.maketrans(
    {"‘": "'", "’": "'", "′": "'", "´": "'", "“": '"', "”": '"', "″": '"', "×": "x", "½": "1/2", "¼": "1/4"}
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"•": ";", "|": " ", "\u200e": ""}
)
_RESPELLINGS = (
    (r"\*\*(?=[A-Za-z#])|(?<=[A-Za-z:.])\*\*|(?<!\S)-{3,}(?!\S)", ""),  # Markdown
    (r"\b(H(?=\.[PD]\.)|A(?=\.C\.))\.(\w)\.", r"\1\2"),  # H.P.
    (r"\bD(?=\d+[-d]\d)", "D "),
    (r"(?i)(?<![\d*] )(?<![\d*])\((\d+) ?hp\)", r"(hp \1)"),
    (r"\s*\n\s*", "\n"),
    (r"[^\S\n]+", " "),
)
GAP = re.compile(r"[\s,;.:()\[\]]*")
_SENTENCE_END = re.compile(r"[.!?][\"')]?(?: |$)")
_PROSE = re.compile(r"\b[a-z]+,? [a-z]+,? [a-z]+,? [a-z]+\)?[.!?](?: |$)")
_ABILITIES = re.compile(r"\b(?:S|Str|I|Int|W|Wis)[: ]{0,2}\d\d?(?:/\d\d)?[,;]? $")
_OWN_WORDS = re.compile(
    r"(?<!\bis)(?<!\bare)(?<!\bbe)(?<!well)[ ,;.]+(?:hidden|caster|routine|distance \S+(?: feet)?)[ .]*$"
)
_GMS_WORDS = ("hidden", "caster", "routine", "distance")  # added to the end of a pasted line
_NOT_FIGURES = ("special", "unused", "spells")
_ONCE_EACH = ("ac", "hd")
_NEEDS_A_NUMBER = ("ac", "hp", "hd", "thac0", "dex", "init", "distance", "move", "attacks", "damage", "surprised_on")
_NEXT_LABEL_WITHIN = 120  # characters, for a label to be the start of a block and not a word in a sentence


@dataclass
class Entry:
    head: str
    figures: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # such as its frequency and alignment
    spells: list[str] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    printed: bool = False


def entries(text: str, knows: Knows = lambda _: False) -> list[Entry]:
    return _Walk(respelt(text, lines=True), knows).entries()


def respelt(text: str, *, lines: bool = False) -> str:
    """With one kind of quote, dash and space."""
    plain = text.translate(_PLAIN)
    for printed, usual in _RESPELLINGS:
        plain = re.sub(printed, usual, plain)
    return plain.strip() if lines else plain.strip().replace("\n", " ")


class _Walk:
    def __init__(self, lines: str, knows: Knows) -> None:
        self.lines, self.knows = lines, knows
        self.text = text = lines.replace("\n", " ")  # a PDF breaks lines anywhere, so only a head looks at them
        self.depths = [0]
        for character in text:
            self.depths.append(max(0, self.depths[-1] + (character in "([") - (character in ")]")))
        self.labels = [label for label in NAMED_LABEL.finditer(text) if self._could_be_meant(label)]
        self.starts = [label.start() for label in self.labels]
        self.found: list[Entry] = []

    def _could_be_meant(self, label: Label) -> bool:
        """Whether a word such as "move" or "shield" could be a label here, and not part of a name or a sentence."""
        key, word = label.lastgroup or "", label[0].strip()
        if word == "D" and _ABILITIES.search(self.text[max(0, label.start() - 12) : label.start()]):
            return False
        if word.endswith((":", "=")) or key in ("hp", "ac", "thac0"):
            return True
        if key in FLAGS:
            after = self.text[label.end() : label.end() + 1]
            return not after.isalpha() or NAMED_LABEL.match(self.text, label.end()) is not None
        if key in _NOT_FIGURES:
            return word[0].isupper() and (len(word) > 3 or word.isupper() or word == "Int")
        try:
            return (word.isupper() and len(word) > 1) or READERS[key](self.text, label.end()) is not None
        except Refusal:  # its value is asked about, if it is read
            return True

    def _from(self, at: int) -> range:
        return range(bisect_left(self.starts, at), len(self.labels))

    def _past_gap(self, at: int) -> int:
        gap = GAP.match(self.text, at)
        return gap.end() if gap else at

    # Heads

    def entries(self) -> list[Entry]:
        at = 0
        while (at := self._past_gap(at)) < len(self.text):
            first = next((self.labels[n] for n in self._from(at) if self._ends_a_head(at, n)), None)
            if first is None:
                self._list(self.lines[at:])
                break
            at = self._creature(at, first)
        return self.found

    def _ends_a_head(self, start: int, place: int) -> bool:
        label = self.labels[place]
        if label.start() == start:
            return label.lastgroup in (*_ONCE_EACH, "hp")  # a stat line with no name
        before = self.text[max(start, label.start() - 3) : label.start()]
        if label[0].islower() and label.lastgroup not in ("hp", "ac"):
            # After a comma, "level 2 fighter" is a creature. In a sentence, "move" is a verb.
            counted = COUNT.fullmatch(self.text[max(start, label.start() - 12) : label.start()])
            return not (re.search("[,;] ?$", before) or counted or self._in_a_sentence(start, label))
        return label.lastgroup not in _NOT_FIGURES or self._opens_a_block(place) or len(label[0].strip()) == 2

    def _in_a_sentence(self, start: int, label: Label) -> bool:
        """The one under a block's name."""
        line = self.lines.rfind("\n", start, label.start())
        return line >= 0 and self.text[line + 1].isupper() and self.text[line + 1 : label.start()].count(" ") > 3

    def _opens_a_block(self, place: int) -> bool:
        """Whether an AC and Hit Dice or hit points follow, with no long gap between labels."""
        keys, reached = set[str | None](), self.labels[place].start()
        for label in self.labels[place : place + 16]:
            if label.start() - reached > _NEXT_LABEL_WITHIN or _PROSE.search(self.text, reached, label.start()):
                break
            if label[0][0].isupper() or label.lastgroup == "hp" or ":" in label[0]:
                keys.add(label.lastgroup)
            reached = label.end()
        return bool(keys & {"ac", "aac"}) and bool(keys & {"hd", "hp"})

    def _list(self, lines: str) -> None:
        """Names with no figures."""
        for piece in re.split(r"[;\n]", lines):
            for part in _by_commas(re.sub(r"^[^:]*: (?=\d)", "", piece)):  # "Guard room: 4 orcs"
                self.found += [Entry(head) for head in stat_heads.by_and(part, self.knows)]

    def _creature(self, start: int, first: Label) -> int:
        """Read the words up to a label and the figures from it, and return where the next creature begins."""
        lead = self.lines[start : first.start()]
        bracketed = self.depths[first.start()] > 0
        if bracketed:
            lead = lead[: next((n for n in reversed(range(len(lead))) if not self.depths[start + n]), 0)]
        entry = Entry("", printed=bracketed or not first[0].islower() or lead.rstrip().endswith(":"))
        if entry.printed:
            self._printed_head(entry, lead, bracketed=bracketed)
        else:
            *earlier, last = re.split(r"(?<=[,;\n])(?=.*\w)", re.sub(r"^[^:]*: (?=\d)", "", lead))
            *more, entry.head = stat_heads.by_and(last.strip(" \n,;"), self.knows)
            self._list(";".join(["".join(earlier), *more]))
        self.found.append(entry)
        opened = start + len(lead)
        if bracketed:
            return self._after_bracket(entry, self._printed(entry, opened + 1, self._closing(opened + 1)))
        return self._printed(entry, first.start(), None) if entry.printed else self._typed(entry, first.start())

    def _closing(self, at: int) -> int:
        return next((n for n in range(at, len(self.text)) if not self.depths[n + 1]), len(self.text))

    def _printed_head(self, entry: Entry, lead: str, *, bracketed: bool) -> None:
        lead, colon = lead.strip(" \n,;-"), lead.rstrip().endswith(":")
        name, _, below = lead.partition("\n")
        if below and not bracketed and _SENTENCE_END.search(below[-2:]) and not _SENTENCE_END.search(name):
            lead, entry.notes = name, [below.replace("\n", " ")]  # a sentence under the name
        elif (
            not bracketed
            and not colon
            and (sentence := re.match(r"([^.]{2,40}?) ((?:[A-Z][a-z]+|A|\d\S*) [a-z].*\.)$", lead))
        ):
            lead, entry.notes = sentence[1], [sentence[2]]
        lead = re.sub(r"\n(?=\d+ |an? )|(?<=\d )(\w+s)\n(?![(:])", r"\1;", lead).replace("\n", " ").rstrip(".: ")
        *sentences, lead = re.split(r"(?<=[a-z]{3}[.!?]) (?![(\[])|: (?=\d+ [a-z])", lead)
        if (words := re.match(r"((?:\S+ ){2,})(?=(?:\d+|[a-z]+) [^\W\d])", lead)) and "," not in lead:
            if not COUNT.match(lead) and (count := self._last_count(lead)) > len(words[0].split()[0]):
                sentences, lead = [*sentences, lead[:count]], lead[count:]  # "Inside are 4 orcs"
        entry.notes += sentences
        lead, _, aside = lead.partition(": ")  # "Spy: F5; AC 2"
        *listed, lead = lead.split(";")
        earlier, entry.head, title = stat_heads.before_a_block(_by_commas(lead) or [""], self.knows, titled=colon)
        entry.notes += filter(None, (title, aside))
        self._list(";".join(listed + earlier))

    @staticmethod
    def _last_count(lead: str) -> int:
        words = (word.end() for word in re.finditer(" ", lead))
        return max((at for at in words if COUNT.match(lead, at) and not lead[:at].endswith("and ")), default=0)

    # Figures

    def _figure(self, entry: Entry, label: Label) -> int | None:
        """Return where its value ends, or None if it has none."""
        key = label.lastgroup or ""
        read = None if key in entry.labels else READERS[key](self.text, label.end())
        if read is None:
            return None
        entry.labels.add(key)
        entry.notes += filter(None, read[0].pop("notes", []))
        entry.figures |= read[0]
        return read[1]

    def _typed(self, entry: Entry, at: int) -> int:
        """Figures after a name, as far as a comma that no figure follows."""
        end = at
        while (at := self._past_gap(end)) < len(self.text):
            parted = re.search(r"[,;\n]", self.lines[end:at]) is not None
            label = NAMED_LABEL.match(self.text, at)
            if label is None or (
                parted and (label.lastgroup in ("level", "weapon") or not self._could_be_meant(label))
            ):
                if parted or re.match(r"(?i)(?:and|plus|led by|&) ", self.text[at:]):
                    return at
                end = self._loose_words(entry, at)
                continue
            if label.lastgroup in _NOT_FIGURES or (label[0].isupper() and parted and ";" in self.text[end:at]):
                entry.printed = True
                return self._printed(entry, at, None)
            if label.lastgroup in entry.labels and label.lastgroup in (*_ONCE_EACH, "hp"):
                raise _twice(entry, label)
            if (value := self._figure(entry, label)) is None and label.lastgroup in _NEEDS_A_NUMBER:
                raise Refusal(
                    f"What is the {label.lastgroup} of {quoted(entry.head)}? Put a number after it, or leave it out."
                )
            end = value or self._loose_words(entry, at)
        return at

    def _loose_words(self, entry: Entry, at: int) -> int:
        """As far as the next comma or label: a weapon's name, or else a note."""
        following = next((self.starts[n] for n in self._from(at + 1)), len(self.text))
        end = next((n for n in range(at, following) if self.lines[n] in ",;\n" and not self.depths[n]), following)
        _weapon_or_note(entry, self.text[at:end])
        return end

    def _printed(self, entry: Entry, at: int, closes: int | None) -> int:
        """A block, to its closing bracket or else to the next block's head. Return where it ends."""
        under, end = "", at  # the label of the text being passed over, and where that began
        capitals, prose = self.text[at : at + 4].isupper() and self.text[at : at + 4].isalpha(), False
        for place in self._from(at):
            label = self.labels[place]
            if closes is not None and label.start() >= closes:
                break
            if label.start() < end:
                continue
            key = label.lastgroup or ""
            prose = prose or (closes is None and self._is_prose(under, end, label))
            repeated = key in entry.labels or (prose and self._opens_a_block(place))
            if (
                closes is None
                and repeated
                and (key in _ONCE_EACH or prose)
                and (cut := self._next_head(entry, end, place, prose))
            ):
                return self._remarks(entry, under, end, cut)
            if prose or not self._is_a_field(
                entry, label, capitals=capitals, passing=bool(self.text[end : label.start()].strip(" ,;.()"))
            ):
                continue
            self._remark(entry, under, self.text[end : label.start()])
            if key in _NOT_FIGURES:
                under, end = key, label.end() if key == "spells" else label.start()
            elif (value := self._figure(entry, label)) is None:
                under, end = "", label.start()
            else:
                under, end = key, value
                if key in ("hd", "ac") and re.match(
                    r" \d[\d+-]*(?: hp)?(?: \d[\d+-]*)* [A-Z]{4}", self.text[end : end + 40]
                ):
                    raise Refusal(SEVERAL_COLUMNS)
        return self._remarks(entry, under, end, len(self.text) if closes is None else closes)

    def _is_prose(self, under: str, start: int, label: Label) -> bool:
        """Whether sentences have begun. A special attack's may be long, and its block still go on."""
        if under in _NOT_FIGURES and ":" in label[0]:
            return False
        return (
            _PROSE.search(self.text, start, label.start()) is not None
            and under != "spells"
            and label.lastgroup != "spells"
        )

    def _is_a_field(self, entry: Entry, label: Label, *, capitals: bool, passing: bool) -> bool:
        """In the middle of other words, a label must look like one."""
        if label.lastgroup in entry.labels or self.depths[label.start()] > 1:
            return False
        if ":" in label[0] or not passing:
            return True
        if capitals:
            return label[0].isupper()
        parted = self.text[max(0, label.start() - 2) : label.start()] in ("; ", ", ")
        return label[0][0] in "#" or label[0][0].isupper() or (parted and label.lastgroup == "hp")

    def _next_head(self, entry: Entry, start: int, place: int, prose: bool) -> int | None:
        """Where the head begins, if a label that this creature has had already belongs to another."""
        label = self.labels[place]
        if label[0].islower() or (prose and not self._opens_a_block(place)):
            return None
        end = label.start()
        while end > start and self.depths[end]:
            end -= 1
        if end < label.start() and not self._opens_a_block(place):
            return None  # "AC 7 (AC 5 with a shield)"
        between = self.lines[start:end].rstrip(" \n:.(")
        breaks = [found.end() for found in re.finditer(r"[.!?;] |\n|^,|^ and ", between)]
        if not breaks or not re.search(r"[^\W\d]", between[breaks[-1] :]):
            if prose or end < label.start():
                return None
            raise _twice(entry, label)
        return start + breaks[-1]

    def _remarks(self, entry: Entry, under: str, start: int, end: int) -> int:
        """The last words of a block, which may end in the GM's own, or go on to more of a list."""
        words = self.text[start:end]
        more = re.match(r"[,;] (\d+ [a-z ]{2,40}?)(?= ?(?:[,;]|$)| (?:distance|hidden))", words)
        if (
            more
            and under not in ("", *_NOT_FIGURES)
            and not self.depths[start]
            and self.knows(more[1].partition(" ")[2])
        ):
            return start
        for _ in _GMS_WORDS:
            if (own := _OWN_WORDS.search(words, max(0, len(words) - 40))) and (label := NAMED_LABEL.search(own[0])):
                read = READERS[label.lastgroup or ""](own[0], label.end())
                entry.figures, words = entry.figures | (read[0] if read else {}), words[: own.start()]
        self._remark(entry, under, words)
        return end

    def _remark(self, entry: Entry, under: str, words: str) -> None:
        if under in ("unused", "spells"):
            value, *sentences = re.split(
                r"(?<=\.) |; (?![^;]{0,12}:)| (?=[A-Z][a-z]+ [a-z]+ [a-z]+ )", words, maxsplit=1
            )
            (entry.ignored if under == "unused" else entry.spells).append(value.strip(" ,;."))
            words = "".join(sentences)
        if (words := words.strip(" ,;.:+")).strip("()[] "):
            entry.notes.append(words.lstrip(")] ") if words.count("(") < words.count(")") else words.removesuffix("("))

    def _after_bracket(self, entry: Entry, closed: int) -> int:
        """A comma starts a new creature. Words before it are the GM's own, a weapon, or the start of a sentence."""
        end = closed + 1
        while (at := self._past_gap(end)) < len(self.text):
            gap, label = self.lines[end:at], NAMED_LABEL.match(self.text, at)
            if label and self._could_be_meant(label) and "," not in gap and (value := self._figure(entry, label)):
                end = value
                continue
            words = re.match(r"[^,;.\n]{0,80}", self.lines[at:])
            phrase = words[0] if words else ""
            joined = re.match(r"(?i)(?:and|plus|led by|&) (.*)", phrase)
            listed = joined and (COUNT.match(joined[1]) or self.knows(joined[1]))
            next_line = "\n" in gap and "." not in gap and len(phrase.partition("(")[0].split()) < 5
            if (
                listed
                or next_line
                or (re.search("[,;]", gap) and not re.match(r"(?:armed|with|each|who|carrying) ", phrase))
            ):
                return at
            if "." not in gap and _weapon_in(phrase.removesuffix(" hidden")):
                end = self._loose_words(entry, at)
                continue
            return self._sentences(entry, end)
        return at

    def _sentences(self, entry: Entry, start: int) -> int:
        """All is note, as far as the head of another block."""
        cuts = (self._head_in_prose(start, n) for n in self._from(start) if self._opens_a_block(n))
        return self._remarks(entry, "", start, next(cuts, len(self.text)))

    def _head_in_prose(self, start: int, place: int) -> int:
        between = self.lines[start : self.starts[place]].rstrip(" \n:.(")
        return start + max((found.end() for found in re.finditer(r"[.!?;] |\n", between)), default=0)


def _by_commas(text: str) -> list[str]:
    return [part.strip() for part in re.split(r",(?![^()]{0,80}\))", text) if part.strip(" .:")]


def _weapon_in(words: str) -> str | None:
    name = re.sub(r"(?i)^(?:armed with|with|wielding) (?:an? )?", "", words.strip(" ."))
    return name if len(name.split()) < 4 and weapons.find(name) != weapons.Weapon() else None


def _weapon_or_note(entry: Entry, words: str) -> None:
    if "weapon" not in entry.figures and (weapon := _weapon_in(words)):
        entry.figures["weapon"] = weapon
    elif words.strip(" .()"):
        entry.notes.append(words.strip(" ."))


def _twice(entry: Entry, label: Label) -> Refusal:
    return Refusal(
        f"{quoted(entry.head)} has {(label.lastgroup or '').upper()} twice. "
        "If that is a second creature, put its name first, after a semicolon."
    )
