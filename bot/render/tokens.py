"""Short names for combatants, groups and choices, to go in components' ids and values."""

from collections.abc import Iterable
from zlib import crc32

from rules import Combatant, Refusal, View


def digest(text: str) -> str:
    return f"{crc32(text.encode()):x}"


def token(c: Combatant) -> str:
    return f"c{c.id:x}"


def group_token(group: str) -> str:
    return f"g{digest(group)}"


def side_token(side: str) -> str:
    return f"s{digest(side)}"


def meant(wanted: str, among: Iterable[Combatant]) -> list[Combatant]:
    return [
        c
        for c in among
        if wanted == token(c) or (c.standing and wanted in (side_token(c.side), c.group and group_token(c.group)))
    ]


def resolve(view: View, tokens: Iterable[str]) -> list[Combatant]:
    """Only someone in the asker's own view can be meant, so a forged token finds nobody."""
    found: dict[int, Combatant] = {}
    for wanted in tokens:
        if not (some := meant(wanted, view.combatants)):
            raise Refusal("That choice is no longer in the fight. Start again from the newest message.")
        found |= {c.id: c for c in some}
    return list(found.values())
