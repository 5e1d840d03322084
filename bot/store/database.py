"""The connection, and its one transaction at a time."""

import logging
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypeVar

import aiosqlite

from bot.store import migrations
from rules import Refusal

T = TypeVar("T")
Mode = Literal["read", "write", "note"]
"""A note is a write that a power cut may lose, so it does not wait for the disk."""

log = logging.getLogger(__name__)

_BUSY = "The bot's database is locked by another program, so nothing was changed. Try again in a moment."
_FULL = "The bot's disk is full, so nothing was changed. Ask whoever hosts the bot to free some space."
_BROKEN = "The bot cannot use its database, so nothing was changed. Ask whoever hosts the bot to read its log."
_UPGRADED = "The bot is being upgraded, so nothing was changed. Try again in a minute."
_TROUBLES = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _BROKEN,
    sqlite3.SQLITE_READONLY: _BROKEN,
    sqlite3.SQLITE_CORRUPT: _BROKEN,
    sqlite3.SQLITE_CANTOPEN: _BROKEN,
}


class StoreTrouble(Refusal):
    """The database, not the command, is at fault."""


class _Connection(aiosqlite.Connection):
    async def call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run a whole function on the connection's thread: one hop, where a hop for each statement costs many."""
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    patience = 5.0  # seconds that a command waits for another process's lock

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser()
        self._connection: _Connection | None = None
        self._synchronous = ""

    async def open(self) -> None:
        try:
            connection = _Connection(self._connect, iter_chunk_size=64)
            await connection
            self._connection = connection
        except (OSError, sqlite3.Error) as error:
            raise Refusal(f"Cannot open the database {self.path}: {error}. See TENSEGMENTS_DATABASE.") from error

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        db = sqlite3.connect(self.path, isolation_level=None, timeout=30)
        try:
            migrations.migrate(db, self.path, migrations.MIGRATIONS)
            _when_unlocked(db, "PRAGMA journal_mode = WAL", time.monotonic() + self.patience)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA busy_timeout = 50")
        except BaseException:
            db.close()
            raise
        return db

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    async def transact(self, work: Callable[[sqlite3.Connection], T], mode: Mode = "write") -> T:
        """Run `work` in a transaction, and commit unless it raises.

        A write holds SQLite's lock from its first read, so neither a task nor another process can come between.
        """
        if self._connection is None:
            raise StoreTrouble("The bot is restarting, so nothing was changed. Try again in a minute.")
        deadline = time.monotonic() + self.patience
        try:
            return await self._connection.call(lambda db: self._transact(db, work, mode, deadline))
        except sqlite3.Error as error:
            if (trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)) is None:
                raise
            log.warning("The database failed: %s", error)
            raise StoreTrouble(trouble) from error

    def _transact(
        self, db: sqlite3.Connection, work: Callable[[sqlite3.Connection], T], mode: Mode, deadline: float
    ) -> T:
        synchronous = "NORMAL" if mode == "note" else "FULL"
        if mode != "read" and synchronous != self._synchronous:
            db.execute(f"PRAGMA synchronous = {synchronous}")
            self._synchronous = synchronous
        _when_unlocked(db, "BEGIN" if mode == "read" else "BEGIN IMMEDIATE", deadline)
        try:
            if migrations.version(db) != len(migrations.MIGRATIONS):
                raise StoreTrouble(_UPGRADED)
            result = work(db)
            db.commit()
            return result
        finally:
            db.rollback()


def _when_unlocked(db: sqlite3.Connection, statement: str, deadline: float) -> None:
    """The wait counts from when a command arrived, so a queue of them does not wait in turn."""
    while True:
        try:
            db.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
