"""Users' text stays text, and lists stay within their limits."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from rules import durations
from rules.words import listed

# discord.py's own escape misses masked links, headings, lists, mentions and timestamps.
_MARKUP = re.compile(r"[\\*_~|`\[\]<>]|^[#+-]|(?<=\d)\.(?= )|:(?=[/\w+-])|\.(?=[^\W\d]{2})")


@lru_cache(maxsize=2048)
def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def mention(user: int) -> str:
    return f"<@{user}>"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def fit(items: Sequence[str], limit: int, between: str = ", ", rest: str = "see /status") -> str:
    """As many items as fit, and a count of the others: nothing is cut off in silence."""
    whole = between.join(items)
    if len(whole) <= limit:
        return whole
    shown, room = 0, limit - len(f"{between}and {len(items)} more ({rest})")
    while (room := room - len(items[shown]) - len(between)) >= 0:
        shown += 1
    return between.join([*items[:shown], f"and {len(items) - shown} more ({rest})"])


def packed(items: Sequence[str], limit: int, width: int = 50) -> list[str]:
    """Short items, as many to a line as a phone shows."""
    lines: list[str] = []
    for item in fit(items, limit, "\n").splitlines():
        if lines and len(f"{lines[-1]} · {item}".replace("*", "")) <= width:
            lines[-1] += f" · {item}"
        else:
            lines.append(item)
    return lines


def runs(numbers: Iterable[int]) -> str:
    """1–3, 5 and 6."""
    parts: list[str] = []
    for _, run in groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0]):
        values = [str(value) for _, value in run]
        parts += [f"{values[0]}–{values[-1]}"] if len(values) > 2 else values
    return listed(parts)


def together(group: str | None, names: Sequence[str]) -> str:
    """Members of one group as "Orcs 2–4"."""
    distinct = list(dict.fromkeys(names))
    numbers = [name.rpartition(" ")[2] for name in distinct]
    if group and len(distinct) > 1 and all(number.isdecimal() for number in numbers):
        return f"{group} {runs(map(int, numbers))}"
    return listed(distinct)


def by_group(members: Iterable[tuple[str | None, str]]) -> list[str]:
    """Names, given with their groups, summarised by group."""
    units: dict[tuple[str | None, str], list[str]] = {}
    for group, name in members:
        units.setdefault((group, "" if group else name), []).append(name)
    return [together(group, names) for (group, _), names in units.items()]


def game_time(seconds: int) -> str:
    return durations.spelt(seconds, {"day": 86_400, "hour": 3600, "minute": 60, "second": 1})
