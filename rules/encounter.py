"""A fight's whole state. Its history is not here: events are handed out as they happen."""

from enum import StrEnum
from typing import Literal, NamedTuple

from rules.clock import Moment, Slot
from rules.combatant import Combatant
from rules.model import Flag, Frozen, Tally
from rules.options import Options
from rules.orders import Ids

Does = Literal["stops", "hastes", "slows"]


class Phase(StrEnum):
    SURPRISE = "surprise"  # round 0 is being played
    ROLLING = "rolling"  # the next round awaits its initiative
    PLAYING = "playing"
    ENDED = "ended"
    RESTING = "resting"  # no fight: the party alone, where no time passes


LEADS_TO = {
    Phase.ROLLING: {Phase.SURPRISE, Phase.PLAYING, Phase.ENDED},
    Phase.SURPRISE: {Phase.ROLLING, Phase.ENDED},
    Phase.PLAYING: {Phase.ROLLING, Phase.ENDED},
    Phase.ENDED: set(),
    Phase.RESTING: set(),
}


class Pause(Frozen):
    """A stop inside a slot. It ends by itself when the awaited have answered, unless the GM has a ruling to make."""

    awaited: Ids = ()
    ruling: Flag = False


class Flight(Frozen):
    """A missile in the air."""

    by: int
    at: int | None = None
    weapon: str | None = None
    lands: tuple[int, int]  # tick and step
    target_moved: Flag = False


class Strike(Frozen):
    """One half of a charge meeting its target."""

    by: int
    at: int
    charging: bool


class Blow(Frozen):
    """An attack that has been made, and whose result the table may still record or roll."""

    by: int
    at: int | None = None
    weapon: str | None = None
    when: tuple[int, int]  # round and slot
    place: Tally = 0  # among the round's attacks, which may differ in damage
    ac: int | None = None
    bonus: Tally = 0
    doubtful: Flag = False  # the target moved, so the GM must rule before it is rolled
    settled: Flag = False


class Modifiers(NamedTuple):
    """What an effect does to those under it."""

    stopped: bool = False
    hasted: bool = False
    slowed: bool = False


_MODIFIERS = {"stops": Modifiers(stopped=True), "hastes": Modifiers(hasted=True), "slows": Modifiers(slowed=True)}


class Effect(Frozen):
    name: str
    who: Ids = ()
    ends: int  # a tick
    does: Does | None = None

    @property
    def modifiers(self) -> Modifiers:
        return _MODIFIERS[self.does] if self.does else Modifiers()


class MoraleCheck(Frozen):
    group: str
    halved: bool
    morale: int | None = None


class Encounter(Frozen):
    system: str = "segments"
    options: Options = Options()
    phase: Phase = Phase.ROLLING
    clock: Moment = Moment()  # the last step completed
    slot: Slot | None = None  # the name of the clock's slot
    beat: int | None = None  # the next to play, while a slot is open
    count: tuple[int, int] | None = None  # the last one played, in a system without segments
    elapsed: Tally = 0  # ticks in finished rounds
    standalone: int | None = None  # ticks in round 0, once surprise is rolled
    pause: Pause | None = None

    combatants: tuple[Combatant, ...] = ()
    flights: tuple[Flight, ...] = ()
    strikes: tuple[Strike, ...] = ()
    blows: tuple[Blow, ...] = ()
    effects: tuple[Effect, ...] = ()
    morale_checks: tuple[MoraleCheck, ...] = ()
    morale_told: Tally = 0  # how many of those the GM has seen

    @property
    def running(self) -> bool:
        return self.phase not in (Phase.ENDED, Phase.RESTING)

    @property
    def begun(self) -> bool:
        """Whether any die of surprise or initiative has been thrown."""
        return self.standalone is not None or self.clock != Moment() or any(c.rolled for c in self.combatants)
