"""What an effect does to those under it. Of the numbers, positive is good."""

from typing import Annotated

from pydantic import Field

from rules.model import Flag, Frozen, Tally

Bonus = Annotated[Tally, Field(ge=-20, le=20, description="a number from -20 to 20")]


class Modifiers(Frozen):
    stopped: Flag = False  # they cannot act
    helpless: Flag = False  # nor defend themselves
    hasted: Flag = False
    slowed: Flag = False
    charmed: Flag = False  # they fight for the caster's side
    afraid: Flag = False  # they flee
    to_hit: Bonus = 0
    damage: Bonus = 0
    ac: Bonus = 0
    saves: Bonus = 0
    morale: Bonus = 0
    # An AC that they have if their own is worse.
    ac_in_melee: int | None = None
    ac_against_missiles: int | None = None
    each_round: str | None = None  # hit points gained or lost at each round's end: "+3", "-1d4"
    until_hurt: Flag = False  # a wound ends it
    until_attacking: Flag = False
