"""The buttons that roll attacks, and that rule on concentration, and the offer of the bestiary."""

from bot.actions import foes, rulings
from bot.controls.press import Press, whole_number
from bot.render.messages import Form, Reply, labelled, text_box
from bot.transaction.outcome import Outcome
from bot.transaction.table import Table


def throw(table: Table, press: Press) -> Outcome:
    return rulings.roll_attacks(table, stop=press.stop)


def throw_with_modifier(table: Table, press: Press) -> Outcome:
    rulings.require_the_moment(table, press.stop)
    if press.form is None:
        field = labelled("Modifier to hit", text_box("modifier", "+2"), "Everyone sees it in the working.")
        return Outcome(Reply(form=Form("Throw d20", f"d20±:{press.stop}", [field])))
    return rulings.roll_attacks(
        table, modifier=whole_number(press.typed("modifier"), "Give the modifier as a number, like +2 or -4.")
    )


def check_concentration(table: Table, press: Press) -> Outcome:
    return rulings.check_concentration(table, press.argument(1) == "pass", press.stop)


def use_the_book(table: Table, press: Press) -> Outcome:
    return foes.look_up(table, for_good=press.argument(0) == "always")
