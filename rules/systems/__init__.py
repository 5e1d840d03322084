"""The initiative systems. To add one, write its module and name it here."""

from rules.systems.bx import BX
from rules.systems.countdown import Countdown
from rules.systems.osric import Osric
from rules.systems.protocol import System
from rules.systems.second_edition import SecondEdition
from rules.systems.segments import Segments

SYSTEMS: dict[str, System] = {
    system.key: system for system in (Segments(), Countdown(), Osric(), SecondEdition(), BX())
}
