"""What the channel must hear after a command."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.store import fights
from bot.store.channels import Tracker
from rules import Encounter, Event, MoraleCheck


@dataclass
class Announcement:
    """A public message that an action asks for, beyond what its events say."""

    headline: str | None = None
    ping: tuple[int, ...] = ()
    show_order: bool = False
    undoable: bool = False  # between fights, whether to offer Undo though nothing was played
    redoable: bool = False


@dataclass
class News:
    """Either a new tracker or, with `redraw`, a change to the one that is there."""

    fight: fights.Key
    encounter: Encounter
    stop: int
    revision: int
    pings: bool
    announcement: Announcement
    events: list[Event] = field(default_factory=list)
    history: list[Event] = field(default_factory=list)  # for the picture, or the summary at the end
    steps: list[int] = field(default_factory=list)  # those that this message shows
    missed: list[int] = field(default_factory=list)  # those of them whose own message was lost
    redraw: Tracker | None = None


@dataclass
class Whisper:
    """What only the GM is told."""

    encounter: Encounter
    events: list[Event]
    morale: Sequence[MoraleCheck]
