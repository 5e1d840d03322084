"""One command's hold on a table: who is asking, what is there, and what the command changes."""

from collections.abc import Callable, Sequence
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

import rules
from bot.store import channels, characters, clocks, fights, interactions, snapshots, steps, upkeep
from bot.store.channels import TableRow, TableSettings
from bot.store.characters import Member
from bot.store.snapshots import Snapshot
from bot.store.steps import Change, Step
from bot.transaction import clock, guards, sheets
from rules import SYSTEMS, Dice, Encounter, Event, Party, Refusal, SeededDice, View, Viewer
from rules.books.book import Book
from rules.errors import NoFight
from rules.party import PartyCommand, Start
from rules.rolls import Roll, Rolled

DiceMaker = Callable[[bytes], Dice]


class Seat(NamedTuple):
    """Where a command came from. It is all that decides which table is touched: never a button's id."""

    guild: int
    channel: int
    parent: int | None
    user: int
    manages_server: bool = False
    interaction: int | None = None
    clicked: bool = False  # a button, menu or form, and not a typed command
    commands_only: bool = False  # the server has installed the commands, but the bot is not a member
    now: float = 0  # seconds since 1970


class Table:
    """Lives for one transaction. A refusal rolls back whatever was done to it."""

    def __init__(self, db: Connection, seat: Seat, dice: DiceMaker = SeededDice) -> None:
        self.db = db
        self.seat = seat
        self._dice = dice
        self._stored = channels.load(db, seat.guild, seat.channel)
        self._gms_found = self.row.gms
        self.changed = False
        self._commands: list[PartyCommand] = []
        self._view: tuple[Party, bool, View] | None = None
        self.events: list[Event] = []
        self.load()

    # The table

    @property
    def row(self) -> TableRow:
        """The row to read. Use `edit` to change it."""
        return self._stored or TableRow(self.seat.channel, self.seat.guild)

    def edit(self) -> TableRow:
        self._stored = self._stored or channels.create(self.db, self.seat.guild, self.seat.channel, self.seat.parent)
        self.changed = True
        return self._stored

    @cached_property
    def parent(self) -> TableRow | None:
        return channels.load(self.db, self.seat.guild, self.seat.parent) if self.seat.parent else None

    @cached_property
    def settings(self) -> TableSettings:
        return self.row.settings or (self.parent and self.parent.settings) or TableSettings()

    @property
    def book(self) -> Book:
        return SYSTEMS[self.settings.system].book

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

    def require_keeper(self, to: str) -> None:
        """For what takes a character from its player, which nobody becomes a GM by doing."""
        own = self._gms_found if self.party_home == self.seat.channel else []
        if self.seat.user not in (own or (self.parent.gms if self.parent else [])):
            raise Refusal(
                f"Only the GM of the party's own channel can {to}. "
                "If it has none, and you run the game, name yourself there with /table gm."
            )

    @property
    def may_borrow(self) -> bool:
        """Whether a thread may touch its channel's party. Anyone can open a thread and be its GM."""
        theirs = self.parent.gms if self.parent else []
        return self.parent is not None and (not theirs or not set(theirs).isdisjoint(self.gms))

    @cached_property
    def party_home(self) -> int:
        """The channel whose party plays here."""
        borrows = self.may_borrow and not self.settings.own_party and not characters.any_at(self.db, self.seat.channel)
        if borrows and self.parent and characters.any_at(self.db, self.parent.channel_id):
            return self.parent.channel_id
        return self.seat.channel

    @property
    def guarded(self) -> bool:
        """A thread cannot lift the guard from its channel's party."""
        home = self.parent.settings if self.parent and self.party_home != self.seat.channel else None
        return self.settings.guarded or bool(home and home.guarded)

    @property
    def due(self) -> float | None:
        """The deadline of a fight by post."""
        return waiting.due if (waiting := self.row.waiting) else None

    # The party and its fight

    def load(self) -> None:
        """Start again from what is stored. It is decoded only when it is wanted."""
        self.found = Snapshot(self.row.revision, self.row.fight, fights.state(self.db, self.key))
        self._recorded: Party | None = None
        for stale in ("party_home", "members", "before", "party"):
            self.__dict__.pop(stale, None)

    @property
    def key(self) -> fights.Key:
        return fights.Key(self.seat.channel, self._stored.fight if self._stored else 0)

    @cached_property
    def members(self) -> dict[int | None, Member]:
        return characters.party(self.db, self.party_home)

    @cached_property
    def before(self) -> Party:
        """As this command found it. A change of settings applies at once, and undo does not take it back."""
        options, members = self.settings.options, self.members.values()
        return Party(
            system=self.settings.system,
            options=options,
            clock=clocks.load(self.db, self.party_home),
            characters=tuple(member.sheet for member in members),
            away=frozenset(m.sheet.id or 0 for m in members if m.fighting and m.fought_at != self.seat.channel),
            fight=fights.decode(self.found.state).but(options=options) if self.found.state else None,
        )

    @cached_property
    def party(self) -> Party:
        return self.before

    @property
    def fighting(self) -> bool:
        return self.party.running_fight is not None

    @property
    def fight(self) -> Encounter:
        if (fight := self.party.running_fight) is None:
            raise NoFight
        return fight

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.seat.user, self.is_gm)

    @property
    def scene(self) -> View:
        """The running fight or else the party at rest, as the asker may know it."""
        if not self._view or self._view[0] is not self.party or self._view[1] != self.is_gm:
            self._view = (self.party, self.is_gm, View(self.party.scene, self.viewer))
        return self._view[2]

    @property
    def view(self) -> View:
        """The scene, for what needs a fight."""
        self.require_fight()
        return self.scene

    def require_fight(self) -> None:
        if not self.fighting:
            raise NoFight

    def require_stop(self, stop: int | None) -> None:
        if stop is not None and stop != self.row.stop:
            raise Refusal("That button is from an earlier moment. Use the newest message, or /init to post it again.")

    def open_fight(self) -> None:
        self.edit().fight += 1
        fights.forget_old(self.db, self.key)
        self.apply(Start(system=self.settings.system))

    def apply(self, command: PartyCommand, by: int | None = None) -> None:
        """`by` is whose command it is, if not the asker's."""
        after, events = self.rehearse(command)
        if (user := by or self.seat.user) not in self.gms:
            guards.keep_room(user, self.party, after)
            if self.guarded:
                elsewhere = characters.any_fight_for(self.db, self.party_home)
                guards.guard(user, command, self.party, after, in_a_fight=self.fighting or elsewhere)
        self.party = after
        self._commands.append(command)
        self.events += events

    def rehearse(self, command: PartyCommand) -> rules.party.Result:
        """What a command would come to, without keeping it."""
        return rules.party.apply(self.party, command, self._dice_now())

    def throw(self, roll: Roll, purpose: str) -> Rolled:
        """Dice that someone has typed in place of a number."""
        return roll.throw(self._dice_now(), f"{purpose}/{self.party.scene.length}/{len(self._commands)}")

    def _dice_now(self) -> Dice:
        """Between fights there is no clock to tell one roll from the next, so the step's number does."""
        row = self.edit()
        return self._dice(row.seed + row.fight.to_bytes(8) + (b"" if self.fighting else row.revision.to_bytes(8)))

    @property
    def applied(self) -> Sequence[PartyCommand]:
        return self._commands

    # Storing

    def record(self, user: int, *, undoable: bool = False, unshown: bool = False, replayed: bool = False) -> int | None:
        """Store what has been applied as one step, and return its number."""
        commands, self._commands = tuple(self._commands), []
        events, self.events = tuple(self.events), []
        if not commands:
            return None
        row, fight = self.edit(), self.party.fight
        row.revision += 1
        if undoable:
            state = self.found.state if self.before.running_fight else None
            snapshots.before_step(
                self.db, row.guild_id, row.channel_id, Snapshot(row.revision, self.found.fight, state)
            )
        # A step's events may include the next round's rolls.
        where = (
            (row.fight, fight.clock.round + 1) if fight and fight is not (self._recorded or self.before).fight else None
        )
        step = Step(row.revision, user, commands, events, self._save_party(), replayed, unshown)
        steps.append(self.db, row.guild_id, row.channel_id, step, where)
        return row.revision

    def _save_party(self) -> tuple[Change, ...]:
        was, self._recorded = self._recorded or self.before, self.party
        changed = sheets.save(self.db, self.edit(), self.party_home, self.members, self.party)
        return changed + clock.save(self.db, self.party_home, was.clock, self.party.clock)

    def resume(self, party: Party) -> None:
        """Go on from a state that no command led to."""
        self.party = party
        self._save_party()

    def close(self) -> None:
        if not (self._stored and self.changed):
            return
        if self.seat.interaction:
            interactions.note_applied(self.db, self.seat.interaction)
        if self.seat.commands_only and not self._stored.commands_only:
            upkeep.mark_commands_only(self.db, self.seat.guild)
        self._stored.commands_only = self.seat.commands_only
        channels.save(self.db, self._stored)
        self._save_fight()

    def begin_another_step(self) -> None:
        """After `record`, so that undo can take back what follows by itself."""
        self._save_fight()
        self.load()

    def _save_fight(self) -> None:
        if self._recorded and (fight := self._recorded.fight) and fight is not self.before.fight:
            fights.save(self.db, self.seat.guild, self.key, fights.encode(fight, self.before.fight))
