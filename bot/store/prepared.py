"""Foes that a GM has saved for later."""

from collections.abc import Sequence
from sqlite3 import Connection

from pydantic import TypeAdapter

from bot.store.documents import Document
from rules import Foes
from rules.words import fold

_FOES = Document(TypeAdapter(tuple[Foes, ...]))


def load(db: Connection, channel_id: int) -> dict[str, list[Foes]]:
    rows = db.execute("SELECT name, foes FROM prepared WHERE channel_id = ? ORDER BY rowid", (channel_id,))
    return {name: list(_FOES.read(foes)) for name, foes in rows}


def save(db: Connection, guild_id: int, channel_id: int, name: str, foes: Sequence[Foes]) -> None:
    db.execute(
        "INSERT OR REPLACE INTO prepared (channel_id, key, guild_id, name, foes) VALUES (?, ?, ?, ?, ?)",
        (channel_id, fold(name), guild_id, name, _FOES.write(tuple(foes))),
    )


def delete(db: Connection, channel_id: int, name: str) -> bool:
    return db.execute("DELETE FROM prepared WHERE channel_id = ? AND key = ?", (channel_id, fold(name))).rowcount > 0
