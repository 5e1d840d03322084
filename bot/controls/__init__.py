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
    "redo": tracker.put_back,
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
_PROMPTS = ("panel", "morale")  # the controls of private messages, which nothing retires


def press(table: Table, pressed: Press) -> Outcome:
    if pressed.name not in _CONTROLS:
        raise Refusal(BROKEN)
    of_a_moment = pressed.name in _PROMPTS or (pressed.form is not None and pressed.name != "join")
    if of_a_moment and pressed.moment < table.row.since:
        raise Refusal(
            "That is from an earlier fight, or from before an undo, so nothing was done. Use the newest message."
        )
    return _CONTROLS[pressed.name](table, pressed)
