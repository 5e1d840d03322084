"""Fights: their state, the steps that led to it, and the snapshots that undo returns to."""

import logging
from collections.abc import Callable, Iterable, Sequence
from sqlite3 import Connection
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from rules import Command, Encounter, Event, Refusal

UNDO_STEPS = 60
FIGHTS_KEPT = 20
MISSED_STEPS = 20

log = logging.getLogger(__name__)
_EVENTS = TypeAdapter(list[Event])
_COMMANDS: TypeAdapter[list[Command]] = TypeAdapter(list[Annotated[Command, Field(discriminator="kind")]])


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This table's fight is damaged and cannot be read. "
            "The GM can use /undo to go back a step, or /end to set it aside."
        )


class Key(NamedTuple):
    channel_id: int
    number: int


class Step(NamedTuple):
    revision: int
    round: int
    user_id: int
    commands: Sequence[Command]  # a player's; empty for the GM's steps
    events: Sequence[Event]
    unshown: bool


class Snapshot(NamedTuple):
    fight: Key
    revision: int
    state: str | None


def decode(state: str) -> Encounter:
    try:
        return Encounter.model_validate_json(state)
    except ValidationError as error:
        log.warning("A stored fight cannot be read: %s", error.errors(include_input=False, include_url=False)[:3])
        raise Unreadable from error


def state(db: Connection, fight: Key) -> str | None:
    row = db.execute("SELECT state FROM fights WHERE channel_id = ? AND number = ?", fight).fetchone()
    return row[0] if row else None


def save(db: Connection, guild_id: int, fight: Key, encounter: Encounter) -> None:
    db.execute(
        """INSERT INTO fights (channel_id, number, guild_id, state) VALUES (?, ?, ?, ?)
           ON CONFLICT (channel_id, number) DO UPDATE SET state = excluded.state""",
        (*fight, guild_id, encounter.model_dump_json(exclude_none=True)),
    )


def delete(db: Connection, fight: Key) -> None:
    db.execute("DELETE FROM fights WHERE channel_id = ? AND number = ?", fight)


def forget_old(db: Connection, newest: Key) -> None:
    db.execute("DELETE FROM fights WHERE channel_id = ? AND number < ?", (newest[0], newest.number - FIGHTS_KEPT))


# Steps


def append(db: Connection, guild_id: int, fight: Key, step: Step) -> None:
    commands = _COMMANDS.dump_json(list(step.commands), exclude_none=True).decode() if step.commands else None
    events = _EVENTS.dump_json(list(step.events), exclude_none=True).decode()
    db.execute(
        """INSERT INTO steps (channel_id, fight, revision, guild_id, round, user_id, commands, events, unshown)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (*fight, step.revision, guild_id, step.round, step.user_id, commands, events, step.unshown),
    )


def events(db: Connection, fight: Key, since_round: int = 0) -> list[Event]:
    """Read from the newest step back, so that one round's events cost the same in any round."""
    batches = []
    query = "SELECT round, events FROM steps WHERE channel_id = ? AND fight = ? ORDER BY revision DESC"
    for reached, batch in db.execute(query, fight):
        if reached < since_round:
            break
        batches.append(batch)
    return [event for batch in reversed(batches) for event in _events(batch)]


def _events(batch: str) -> list[Event]:
    try:
        return _EVENTS.validate_json(batch)
    except ValidationError:
        log.warning("A stored step cannot be read, and is left out")
        return []


def unshown(db: Connection, fight: Key, besides: Callable[[int], bool]) -> dict[int, list[Event]]:
    rows = db.execute(
        """SELECT revision, events FROM steps INDEXED BY unshown_steps
           WHERE channel_id = ? AND fight = ? AND unshown ORDER BY revision LIMIT ?""",
        (*fight, MISSED_STEPS),
    )
    return {revision: _events(batch) for revision, batch in rows if not besides(revision)}


def mark_shown(db: Connection, fight: Key, revisions: Iterable[int]) -> None:
    query = "UPDATE steps SET unshown = 0 WHERE channel_id = ? AND fight = ? AND revision = ?"
    db.executemany(query, [(*fight, revision) for revision in revisions])


# Undo


def keep_snapshot(db: Connection, guild_id: int, snapshot: Snapshot) -> None:
    db.execute(
        "INSERT INTO snapshots (channel_id, fight, revision, guild_id, state) VALUES (?, ?, ?, ?, ?)",
        (*snapshot.fight, snapshot.revision, guild_id, snapshot.state),
    )
    db.execute(
        """DELETE FROM snapshots WHERE channel_id = :channel AND revision <=
           (SELECT revision FROM snapshots WHERE channel_id = :channel ORDER BY revision DESC LIMIT 1 OFFSET :kept)""",
        {"channel": snapshot.fight.channel_id, "kept": UNDO_STEPS},
    )


class TakenBack(NamedTuple):
    state: str | None  # before the GM's step
    events: list[Event]  # of that step
    since: list[tuple[int, list[Command]]]  # what each player did afterwards


def take_back(db: Connection, fight: Key) -> TakenBack | None:
    """Forget the GM's last step, and all since."""
    row = db.execute(
        "SELECT revision, state FROM snapshots WHERE channel_id = ? AND fight = ? ORDER BY revision DESC LIMIT 1", fight
    ).fetchone()
    if row is None:
        return None
    since = "channel_id = ? AND fight = ? AND revision >= ?", (*fight, row[0])
    query = f"SELECT user_id, commands FROM steps WHERE {since[0]} AND commands IS NOT NULL ORDER BY revision"
    players = [(user, _COMMANDS.validate_json(commands)) for user, commands in db.execute(query, since[1])]
    (undone,) = db.execute(f"SELECT events FROM steps WHERE {since[0]} ORDER BY revision LIMIT 1", since[1]).fetchone()
    db.execute(f"DELETE FROM steps WHERE {since[0]}", since[1])
    db.execute(f"DELETE FROM snapshots WHERE {since[0]}", since[1])
    return TakenBack(row[1], _events(undone), players)
