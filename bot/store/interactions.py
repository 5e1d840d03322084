"""Each interaction is applied once, though two copies of the bot may both receive it."""

from sqlite3 import Connection

# An id begins with the milliseconds of Discord's own clock, and can be answered for 15 minutes.
_KEPT_FOR = (15 * 60 * 1000) << 22


def was_applied(db: Connection, interaction: int) -> bool:
    return db.execute("SELECT 1 FROM interactions WHERE id = ?", (interaction,)).fetchone() is not None


def note_applied(db: Connection, interaction: int) -> None:
    db.execute("INSERT INTO interactions (id) VALUES (?)", (interaction,))
    db.execute("DELETE FROM interactions WHERE id < ?", (interaction - _KEPT_FOR,))
