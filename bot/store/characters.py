"""Parties, and which fight each character is in."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.store.fights import Key
from rules import Character
from rules.words import fold


class Member(NamedTuple):
    sheet: Character
    home: int  # the channel whose party they belong to
    last_fight: Key | None
    fighting: bool


_COLUMNS = "sheet, channel_id, fought_at, fight, fighting"


def _member(row: tuple[str, int, int | None, int, int]) -> Member:
    sheet, home, fought_at, number, fighting = row
    last = Key(fought_at, number) if fought_at else None
    return Member(Character.model_validate_json(sheet), home, last, bool(last and fighting))


def any_at(db: Connection, channel_id: int) -> bool:
    return db.execute("SELECT 1 FROM characters WHERE channel_id = ?", (channel_id,)).fetchone() is not None


def party(db: Connection, home: int) -> list[Member]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM characters WHERE channel_id = ? ORDER BY rowid", (home,))
    return [_member(row) for row in rows]


def in_fight(db: Connection, fight: Key) -> list[Member]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM characters WHERE fought_at = ? AND fight = ? AND fighting", fight)
    return [_member(row) for row in rows]


def save(db: Connection, guild_id: int, member: Member) -> None:
    fought_at, number = member.last_fight or (None, None)
    sheet = member.sheet.model_dump_json(exclude_none=True)
    db.execute(
        f"""INSERT INTO characters ({_COLUMNS}, key, guild_id) VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (channel_id, key) DO UPDATE SET sheet = excluded.sheet,
            fought_at = excluded.fought_at, fight = excluded.fight, fighting = excluded.fighting""",
        (sheet, member.home, fought_at, number, member.fighting, fold(member.sheet.name), guild_id),
    )


def delete(db: Connection, member: Member) -> None:
    db.execute("DELETE FROM characters WHERE channel_id = ? AND key = ?", (member.home, fold(member.sheet.name)))


def forget_fight(db: Connection, fight: Key) -> None:
    db.execute("UPDATE characters SET fought_at = NULL, fighting = 0 WHERE fought_at = ? AND fight = ?", fight)
