"""A table's own row: its settings, GMs, counters and tracker."""

import json
import secrets
from dataclasses import dataclass, field
from sqlite3 import Connection

from rules import Frozen, Options


class TableSettings(Frozen):
    system: str = "segments"
    pings: bool = True
    own_party: bool = False
    options: Options = Options()


class Card(Frozen):
    """The text of one embed."""

    title: str
    body: str
    colour: int
    afterword: str = ""  # for a card with no story, once it is no longer the tracker


class Tracker(Frozen):
    """The newest public message, with enough of it to redraw it in place."""

    revision: int
    stop: int
    message_id: int
    card: Card
    picture: bool


@dataclass
class TableRow:
    channel_id: int
    guild_id: int
    parent_id: int | None = None
    settings_json: str | None = None
    gms_json: str | None = None
    seed: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    revision: int = 0
    stop: int = 0
    fight: int = 0
    tracker_json: str | None = None
    since: int = 0

    @property
    def settings(self) -> TableSettings | None:
        return TableSettings.model_validate_json(self.settings_json) if self.settings_json else None

    @settings.setter
    def settings(self, settings: TableSettings) -> None:
        self.settings_json = settings.model_dump_json()

    @property
    def gms(self) -> list[int]:
        return list(json.loads(self.gms_json)) if self.gms_json else []

    @gms.setter
    def gms(self, gms: list[int]) -> None:
        self.gms_json = json.dumps(gms)

    @property
    def tracker(self) -> Tracker | None:
        return Tracker.model_validate_json(self.tracker_json) if self.tracker_json else None


def load(db: Connection, guild_id: int, channel_id: int) -> TableRow | None:
    row = db.execute(
        """SELECT channel_id, guild_id, parent_id, settings, gms, seed, revision, stop, fight, tracker, since
           FROM tables WHERE channel_id = ? AND guild_id = ?""",
        (channel_id, guild_id),
    ).fetchone()
    return TableRow(*row) if row else None


def create(db: Connection, guild_id: int, channel_id: int, parent_id: int | None) -> TableRow:
    row = TableRow(channel_id, guild_id, parent_id)
    db.execute(
        "INSERT INTO tables (channel_id, guild_id, parent_id, seed) VALUES (?, ?, ?, ?)",
        (channel_id, guild_id, parent_id, row.seed),
    )
    return row


def save(db: Connection, row: TableRow) -> None:
    """A table in use is not lost, whatever was heard before."""
    db.execute(
        """UPDATE tables SET settings = ?, gms = ?, revision = ?, stop = ?, fight = ?, since = ?, doomed_at = NULL
           WHERE channel_id = ?""",
        (row.settings_json, row.gms_json, row.revision, row.stop, row.fight, row.since, row.channel_id),
    )


def promote_tracker(db: Connection, channel_id: int, tracker: Tracker) -> Tracker | None:
    """Keep the later of two trackers, however their sends were ordered, and return the other."""
    row = db.execute("SELECT tracker FROM tables WHERE channel_id = ?", (channel_id,)).fetchone()
    current = Tracker.model_validate_json(row[0]) if row and row[0] else None
    if current and current.revision > tracker.revision:
        return tracker
    db.execute("UPDATE tables SET tracker = ? WHERE channel_id = ?", (tracker.model_dump_json(), channel_id))
    return current
