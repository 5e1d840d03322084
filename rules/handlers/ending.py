"""The end of a fight."""

from rules.clock import SEGMENTS
from rules.commands import End
from rules.encounter import Phase
from rules.events import Kind
from rules.mechanics import spells
from rules.play import Play


def end(play: Play, command: End) -> None:
    ticks = play.system.time.round_up(play.ticks_begun)
    for c in play.standing():
        spells.lose(play, c, "the fight ended")
    play.tell(Kind.ENDED, segments=ticks, value=ticks * play.system.round_seconds // SEGMENTS)
    play.turn_to(Phase.ENDED)
    play.pause, play.blows, play.magic, play.perils = None, [], (), ()
