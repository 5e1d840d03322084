"""Buttons, menus and forms.

A component's id is its control's name and arguments, with colons between. Nothing about it is kept in memory, so
every control survives a restart. An id is never trusted: each control checks the asker as a command would.
"""

from collections.abc import Callable

from bot.controls import panel, results, tracker
from bot.controls.press import BROKEN, Press
from bot.transaction.outcome import Outcome
from bot.transaction.table import Table
from rules import Refusal

_CONTROLS: dict[str, Callable[[Table, Press], Outcome]] = {
    "next": tracker.advance,
    "undo": tracker.take_back,
    "end": tracker.end,
    "roll": tracker.roll,
    "join": tracker.join,
    "attack": tracker.attack,
    "loose": tracker.loose,
    "declare": panel.open_panel,
    "panel": panel.use_panel,
    "hit": results.hit,
    "down": results.down,
    "d20": results.throw,
    "d20±": results.throw_with_modifier,
    "check": results.check_concentration,
    "morale": results.morale,
}


def press(table: Table, pressed: Press) -> Outcome:
    if pressed.name not in _CONTROLS:
        raise Refusal(BROKEN)
    return _CONTROLS[pressed.name](table, pressed)
