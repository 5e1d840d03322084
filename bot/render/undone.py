"""What one of the GM's steps did, for undo and redo to say."""

from bot.render import story
from bot.render.text import bold, escape, fit
from bot.store.steps import SheetChange, Step
from rules import View, commands, party
from rules.sheet import differences
from rules.words import by_group

MOST_TOLD = 300  # events; far more than a message has room for


def lines(view: View, step: Step) -> list[str]:
    told = story.tell(view, view.read(step.events[:MOST_TOLD]), whole=True)
    if any(isinstance(command, party.Join | party.Leave) for command in step.commands):
        return (
            [_sheet(each) for each in step.changes if isinstance(each, SheetChange)]
            or told
            or ["An edit that changed nothing"]
        )
    if not view.viewer.gm:
        return told
    orders = [_order(view, command) for command in step.commands if isinstance(command, commands.Declare)]
    return orders + told or ["A step in which nothing happened"]


def _order(view: View, command: commands.Declare) -> str:
    names = by_group((c.group, c.name) for c in view.named(command.who))
    return f"The order for {fit([bold(name) for name in names], 300)}: {command.order.kind}"


def _sheet(change: SheetChange) -> str:
    was, now, name = change.before, change.after, bold(change.sheet.name)
    if was is None:
        return f"➕ {name} joins the party"
    if now is None:
        return f"🚪 {name} leaves the party"
    changed = differences(was, now) + [f"wounds {now.wounds}"] * (was.wounds != now.wounds)
    return f"✏️ The sheet of {name} " + (f"now has {escape(', '.join(changed))}" if changed else "is edited")
