"""The state machine: which commands each phase allows, and who handles them.

ROLLING --the last roll--> PLAYING --the round's end--> ROLLING
ROLLING --surprise, before round 1--> SURPRISE --its last segment--> ROLLING
any --End--> ENDED
"""

from collections.abc import Callable
from typing import Any

from rules import commands
from rules.commands import Command
from rules.dice import Dice
from rules.encounter import Encounter, Phase
from rules.errors import Refusal
from rules.events import Event, Kind
from rules.handlers import (
    attack_rolls,
    declaring,
    effects,
    ending,
    harm,
    initiative,
    morale,
    overrides,
    roster,
    sequence,
    surprise,
)
from rules.play import Play
from rules.systems import SYSTEMS

_ANY = (Phase.SURPRISE, Phase.ROLLING, Phase.PLAYING)
_HANDLERS: dict[type[Command], tuple[Callable[[Play, Any], None], tuple[Phase, ...]]] = {
    commands.RollSurprise: (surprise.roll, (Phase.ROLLING,)),
    commands.RollInitiative: (initiative.roll, (Phase.ROLLING, Phase.PLAYING)),
    commands.Next: (sequence.advance, _ANY),
    commands.Declare: (declaring.declare, _ANY),
    commands.Enter: (roster.enter, _ANY),
    commands.Add: (roster.add, _ANY),
    commands.Remove: (roster.remove, _ANY),
    commands.Hit: (harm.hit, _ANY),
    commands.Concentrate: (harm.concentrate, _ANY),
    commands.Down: (harm.down, _ANY),
    commands.Heal: (harm.heal, _ANY),
    commands.RollAttacks: (attack_rolls.roll, _ANY),
    commands.Set: (overrides.set_by_hand, _ANY),
    commands.AddEffect: (effects.add, _ANY),
    commands.EndEffect: (effects.end, _ANY),
    commands.End: (ending.end, _ANY),
}
_NOT_NOW = {
    Phase.SURPRISE: "Surprise is still being played, and it has no initiative. The GM presses Next until round 1.",
    Phase.PLAYING: "This fight is past surprise. To change someone's, use /set. To start afresh, use /end first.",
    Phase.ENDED: "This fight is over. The GM can start another with /surprise or /init.",
}


def apply(encounter: Encounter, command: Command, dice: Dice) -> tuple[Encounter, tuple[Event, ...]]:
    """The encounter after a command, and what happened. Raises Refusal if the rules do not allow it."""
    handler, phases = _HANDLERS[type(command)]
    if encounter.phase not in phases:
        raise Refusal(_NOT_NOW[encounter.phase])
    play = Play(encounter, SYSTEMS[encounter.system], dice)
    handler(play, command)
    if not isinstance(command, commands.Next | commands.Declare):
        initiative.catch_up(play)
    if any(event.kind in (Kind.DOWN, Kind.REMOVED) for event in play.events):
        morale.note_losses(play)
    return play.freeze(), tuple(play.events)
