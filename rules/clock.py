"""Time: one ordered value that runs across rounds."""

from typing import NamedTuple

SEGMENTS = 10
"""Segments in a round. A *tick* numbers them from the start of the fight, surprise included."""


class Moment(NamedTuple):
    """Round 0 is surprise. A slot is a segment, or a place in the order. 0 stands for the start of either."""

    round: int = 0
    slot: int = 0
    step: int = 0


class Slot(NamedTuple):
    """What a table calls a slot."""

    label: str  # "segment 4"
    column: str  # "4", over the picture of the round
