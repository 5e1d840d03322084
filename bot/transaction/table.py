"""One command's hold on a table: who is asking, what is there, and what the command changes."""

from collections.abc import Callable, Sequence
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

import rules
from bot.store import channels, characters, fights
from bot.store.channels import TableRow, TableSettings
from rules import Command, Dice, Encounter, Event, Phase, Refusal, SeededDice, View, Viewer

DiceMaker = Callable[[bytes], Dice]
NO_FIGHT = "There is no fight here. The GM starts one with /surprise or /init, naming the foes."


class Seat(NamedTuple):
    """Where a command came from. It is all that decides which table is touched: never a button's id."""

    guild: int
    channel: int
    parent: int | None
    user: int
    manages_server: bool = False


class Table:
    """Lives for one transaction. A refusal rolls back whatever was done to it."""

    def __init__(self, db: Connection, seat: Seat, dice: DiceMaker = SeededDice) -> None:
        self.db = db
        self.seat = seat
        self._dice = dice
        self._stored = channels.load(db, seat.guild, seat.channel)
        self._row_changed = False
        self._state = fights.state(db, self.key) if self._stored else None
        self._commands: list[Command] = []
        self._view: tuple[Encounter, bool, View] | None = None
        self.events: list[Event] = []

    # The table

    @property
    def row(self) -> TableRow:
        """The row to read. Use `edit` to change it."""
        return self._stored or TableRow(self.seat.channel, self.seat.guild)

    def edit(self) -> TableRow:
        self._stored = self._stored or channels.create(self.db, self.seat.guild, self.seat.channel, self.seat.parent)
        self._row_changed = True
        return self._stored

    @cached_property
    def parent(self) -> TableRow | None:
        return channels.load(self.db, self.seat.guild, self.seat.parent) if self.seat.parent else None

    @cached_property
    def settings(self) -> TableSettings:
        return self.row.settings or (self.parent and self.parent.settings) or TableSettings()

    @cached_property
    def gms(self) -> list[int]:
        return self.row.gms or (self.parent.gms if self.parent else [])

    @property
    def is_gm(self) -> bool:
        return self.seat.user in self.gms

    def require_gm(self, to: str) -> None:
        """Whoever first uses a GM's command becomes the GM."""
        if not self.gms:
            self.gms = self.edit().gms = [self.seat.user]
        if not self.is_gm:
            raise Refusal(f"Only the GM can {to}. Ask them, or see /table for who that is.")

    @property
    def party_home(self) -> int:
        """The channel whose party plays here."""
        borrows = self.parent and not self.settings.own_party and not characters.any_at(self.db, self.seat.channel)
        if borrows and self.parent and characters.any_at(self.db, self.parent.channel_id):
            return self.parent.channel_id
        return self.seat.channel

    # The fight

    @property
    def key(self) -> fights.Key:
        return fights.Key(self.seat.channel, self._stored.fight if self._stored else 0)

    @cached_property
    def before(self) -> Encounter | None:
        """The current or last fight, as this command found it."""
        return self.with_options(fights.decode(self._state)) if self._state else None

    @cached_property
    def encounter(self) -> Encounter | None:
        return self.before

    def with_options(self, encounter: Encounter) -> Encounter:
        """A change of settings applies at once, and undo does not take it back."""
        return encounter.but(options=self.settings.options)

    @property
    def fighting(self) -> bool:
        return self.encounter is not None and self.encounter.phase is not Phase.ENDED

    @property
    def fight(self) -> Encounter:
        if self.encounter is None or not self.fighting:
            raise Refusal(NO_FIGHT)
        return self.encounter

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.seat.user, self.is_gm)

    @property
    def view(self) -> View:
        """The running fight as the asker may know it."""
        if not self._view or self._view[0] is not self.fight or self._view[1] != self.is_gm:
            self._view = (self.fight, self.is_gm, View(self.fight, self.viewer))
        return self._view[2]

    def require_stop(self, stop: int | None) -> None:
        if stop is not None and stop != self.row.stop:
            raise Refusal("That button is from an earlier moment. Use the newest message, or /init to post it again.")

    def open_fight(self) -> None:
        self.turn_to_fight(self.row.fight + 1)
        fights.forget_old(self.db, self.key)
        self.encounter = Encounter(system=self.settings.system, options=self.settings.options)

    def turn_to_fight(self, number: int) -> None:
        """Leave this fight, for an earlier one or for none."""
        self.edit().fight = number
        self._state = fights.state(self.db, self.key)
        for stale in ("before", "encounter"):
            self.__dict__.pop(stale, None)

    def apply(self, command: Command) -> None:
        self.encounter, events = rules.apply(self.fight, command, self._fights_dice())
        self._commands.append(command)
        self.events += events

    def rehearse(self, command: Command) -> Encounter:
        """What a command would make of the fight, without keeping it."""
        return rules.apply(self.fight, command, self._fights_dice())[0]

    def _fights_dice(self) -> Dice:
        return self._dice(self.edit().seed + self.key.number.to_bytes(8))

    def record(self, *, user: int, undoable: bool, unshown: bool) -> int | None:
        """Store what has been applied as one step, and return its number."""
        commands, self._commands = self._commands, []
        events, self.events = self.events, []
        if not commands or self.encounter is None:
            return None
        row = self.edit()
        row.revision += 1
        self.store_encounter()
        if undoable:
            fights.keep_snapshot(self.db, row.guild_id, fights.Snapshot(self.key, row.revision, self._state))
        reached = self.encounter.clock.round + 1  # its events may include the next round's rolls
        step = fights.Step(row.revision, reached, user, () if undoable else commands, events, unshown)
        fights.append(self.db, row.guild_id, self.key, step)
        return row.revision

    @property
    def applied(self) -> Sequence[Command]:
        return self._commands

    def store_encounter(self) -> None:
        if self.encounter:
            fights.save(self.db, self.seat.guild, self.key, self.encounter)

    def close(self) -> None:
        if self._stored and self._row_changed:
            channels.save(self.db, self._stored)
