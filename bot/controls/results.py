"""The controls that record results."""

import re
from collections.abc import Sequence

from discord import SelectOption

from bot.actions import rulings
from bot.actions.naming import meant
from bot.controls.press import Press, whole_number
from bot.parsing import names, numbers
from bot.render import standing, tokens
from bot.render.messages import MENU_OPTIONS, Form, Item, Reply, labelled, menu, option, say, text_box
from bot.transaction.outcome import Outcome
from bot.transaction.table import Table
from rules import Combatant, Refusal, View

_DAMAGE = "Orc 2: 5, Eirik: 3"


def _candidates(table: Table) -> list[Combatant]:
    """This segment's targets first."""
    view = table.view
    everyone = {c.id: c for c in (*view.attacked, *view.own, *view.combatants) if c.standing}
    if not everyone:
        raise Refusal("Nobody is left standing. The GM can use /heal or /end.")
    return list(everyone.values())


def _options(view: View, candidates: Sequence[Combatant]) -> list[SelectOption]:
    attacked = {c.id for c in view.attacked}
    return [
        option(c.name, tokens.token(c), standing.health(c) + (", just attacked" if c.id in attacked else ""))
        for c in candidates[:MENU_OPTIONS]
    ]


def _others(candidates: Sequence[Combatant], label: str) -> list[Item]:
    if len(candidates) <= MENU_OPTIONS:
        return []
    return [
        labelled(
            label, text_box("others", "Orc 27, Orc 31", required=False), "For those that the menu has no room for."
        )
    ]


def hit(table: Table, press: Press) -> Outcome:
    return _hit_form(table) if press.form is None else _record_hits(table, press)


def _hit_form(table: Table) -> Outcome:
    view, candidates = table.view, _candidates(table)
    fields = [
        labelled(
            "Who is hit?", menu("hit", "Choose one or more", _options(view, candidates), several=True, required=False)
        )
    ]
    if any(c.hp is not None or c.veiled for c in candidates):
        tracked = [c for c in view.attacked if c.hp is not None][:MENU_OPTIONS]
        box = text_box(
            "damage", "5", required=False, filled="\n".join(f"{c.name}: " for c in tracked) or None, lines=True
        )
        fields.append(labelled("Damage", box, "One number for all those chosen, or a name and a number on each line."))
    if table.is_gm:
        down = menu("down", "Choose one or more", _options(view, candidates), several=True, required=False)
        fields.append(labelled("Who goes down?", down))
    return Outcome(Reply(form=Form("Record hits", "hit", fields + _others(candidates, "Others hit, by name"))))


def _record_hits(table: Table, press: Press) -> Outcome:
    view = table.view
    chosen = tokens.resolve(view, press.picked("hit")) + meant(table, press.typed("others") or None)
    falling = tokens.resolve(view, press.picked("down"))
    # A name left without a number was a miss.
    filled = [line for line in press.typed("damage").splitlines() if not re.search(r":\s*$", line)]
    wounds = numbers.numbered("\n".join(filled), names.among(view.combatants), chosen, _DAMAGE)
    if not (chosen or wounds or falling):
        raise Refusal("Nobody was chosen, so nothing was recorded. Press Hit again if someone was hit.")
    wounded = {c.id for c, _ in wounds}
    for c, damage in wounds:
        rulings.hit(table, [c], damage)
    if unnumbered := [c for c in chosen if c.id not in wounded]:
        rulings.hit(table, unnumbered)
    if still_up := [c for c in table.view.named(c.id for c in falling) if c.standing]:
        rulings.down(table, still_up)
    return rulings.receipt(table)


def down(table: Table, press: Press) -> Outcome:
    table.require_gm("say who is down")
    view = table.view
    if press.form is None:
        candidates = _candidates(table)
        crowded = len(candidates) > MENU_OPTIONS
        who = menu("down", "Choose one or more", _options(view, candidates), several=True, required=not crowded)
        return Outcome(
            Reply(form=Form("Down", "down", [labelled("Who goes down?", who), *_others(candidates, "Others, by name")]))
        )
    falling = tokens.resolve(view, press.picked("down")) + meant(table, press.typed("others") or None)
    if not falling:
        raise Refusal("Nobody was chosen, so nothing was recorded. Press Down again if someone fell.")
    return rulings.down(table, falling)


def throw(table: Table, press: Press) -> Outcome:
    return rulings.roll_attacks(table, stop=press.stop)


def throw_with_modifier(table: Table, press: Press) -> Outcome:
    table.require_stop(press.stop)
    if press.form is None:
        field = labelled("Modifier to hit", text_box("modifier", "+2"), "Everyone sees it in the working.")
        return Outcome(Reply(form=Form("Throw d20", f"d20±:{press.stop}", [field])))
    return rulings.roll_attacks(
        table, modifier=whole_number(press.typed("modifier"), "Give the modifier as a number, like +2 or -4.")
    )


def check_concentration(table: Table, press: Press) -> Outcome:
    return rulings.check_concentration(table, press.argument(1) == "pass", press.stop)


def morale(table: Table, press: Press) -> Outcome:
    table.require_gm("rule on morale")
    if all(tokens.group_token(check.group) != press.argument(0) for check in table.fight.morale_checks):
        raise Refusal("That group has no morale check to make any more. To take it out all the same, use /remove.")
    group = tokens.resolve(table.view, [press.argument(0)])
    if press.argument(1) not in ("flees", "surrenders"):
        return Outcome(say("They fight on."))
    return rulings.remove(table, group, "flees" if press.argument(1) == "flees" else "surrenders")
