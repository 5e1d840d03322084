"""The one way to touch a table: a transaction that loads it, runs an action, and commits."""

from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import TypeVar

from bot.render.news import News
from bot.store import channels, steps
from bot.store.channels import Tracker
from bot.store.database import Database
from bot.transaction.outcome import Outcome, conclude
from bot.transaction.table import DiceMaker, Seat, Table
from rules import SeededDice

T = TypeVar("T")
Action = Callable[[Table], Outcome]


def _render_early(outcome: Outcome) -> None:
    """Where the channel's message is the answer, it is made while the commit waits for the disk."""
    if outcome.reply is None:
        with suppress(Exception):  # it is raised again when the message is wanted
            _ = outcome.post


class Runner:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.dice: DiceMaker = SeededDice
        # Steps whose message is on its way, which the next command must not take for lost.
        self._sending: set[tuple[int, int]] = set()

    async def run(self, seat: Seat, action: Action) -> Outcome:
        """The command is on disk when this returns."""
        claimed: list[News] = []

        def work(db: Connection) -> Outcome:
            table = Table(db, seat, self.dice)
            outcome = conclude(table, action(table), lambda step: (seat.channel, step) in self._sending)
            if outcome.news and outcome.news.steps:
                claimed.append(outcome.news)
                self._sending.update((seat.channel, step) for step in outcome.news.steps)
            return outcome

        try:
            return await self.database.transact(work, meanwhile=_render_early)
        except BaseException:
            for news in claimed:
                self.release(news)
            raise

    async def read(self, seat: Seat, look: Callable[[Table], T]) -> T:
        return await self.database.transact(lambda db: look(Table(db, seat)), "read")

    async def delivered(self, news: News, shown: list[int], tracker: Tracker | None) -> Tracker | None:
        """Record what the channel has seen. Return the tracker that is now out of date."""

        def work(db: Connection) -> Tracker | None:
            steps.mark_shown(db, news.fight.channel_id, shown)
            return channels.promote_tracker(db, news.fight.channel_id, tracker) if tracker else None

        return await self.database.transact(work, "note")

    def release(self, news: News) -> None:
        """The sending is over, whether or not it worked."""
        for step in news.steps:
            self._sending.discard((news.fight.channel_id, step))
