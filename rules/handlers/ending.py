"""The end of a fight."""

from rules.clock import SEGMENTS
from rules.commands import End
from rules.encounter import Phase
from rules.events import Kind
from rules.mechanics import spells
from rules.play import Play


def end(play: Play, command: End) -> None:
    ticks = play.ticks_begun
    if not play.system.segmented and ticks > play.elapsed:
        ticks = play.elapsed + SEGMENTS  # without segments, a round begun counts whole
    for c in play.standing():
        spells.lose(play, c, "the fight ended")
    play.tell(Kind.ENDED, segments=ticks, value=ticks * play.system.round_seconds // SEGMENTS)
    play.phase, play.pause, play.blows = Phase.ENDED, None, ()
