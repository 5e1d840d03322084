"""Giving orders."""

from typing import Any

from bot.actions.naming import Named, commanded, ids, meant
from bot.render import orders as wording
from bot.render.messages import say
from bot.transaction.outcome import Outcome
from bot.transaction.table import Table
from rules import Order, View, commands


def declare(table: Table, kind: type[Order], who: Named, target: Named = None, **details: Any) -> Outcome:
    table.require_fight()
    actors = commanded(table, who)
    if target:
        details["targets"] = ids(meant(table, target))
    line = details.pop("say", None)
    command = commands.Declare(who=ids(actors), order=kind.checked(**details), round=table.view.round, say=line)
    # The reply is about the order as it stands before any pause that it ends has played on.
    paused = table.fight.pause is not None
    ordered = table.rehearse(command.but(resume=False))[0].fight if paused else None
    table.apply(command)
    view = View(ordered or table.fight, table.viewer)
    standing = [c for c in view.named(command.who) if c.standing]
    return Outcome(say(wording.declared(view, standing, command.order)))
