"""How open a target is to an attack."""

from typing import NamedTuple


class Exposure(NamedTuple):
    """How open a target is to an attack at this moment."""

    loses: tuple[str, ...] = ()
    ac_penalty: int = 0
    to_hit: int = 0


UNEXPOSED = Exposure()
