"""The tracker's buttons: those that make sense now."""

from discord import ButtonStyle

from bot.render import standing
from bot.render.messages import Item, button
from bot.render.news import News
from rules import Phase, Upcoming, View


def for_tracker(view: View, news: News, upcoming: list[Upcoming]) -> list[list[Item]]:
    stop = news.stop
    undo = [button("Undo", f"undo:{stop}")] + [button("Redo", f"redo:{stop}")] * news.announcement.redoable
    if not view.running:
        return [[button("Join", "join"), *(undo if news.events or news.announcement.undoable else ())]]
    players, results = [], []
    if view.phase is Phase.ROLLING:
        players.append(button("Roll", f"roll:{stop}", ButtonStyle.success))
    players += [button("Attack", "attack", ButtonStyle.danger), button("Declare", "declare")]
    if any(c.holding or (c.casting and c.casting.announced) for c in view.combatants):
        players.append(button("Loose", f"loose:{stop}", ButtonStyle.success))
    players.append(button("Join", "join"))
    if view.attacks_to_roll:
        results += [
            button("Throw d20", f"d20:{stop}", ButtonStyle.success),
            button("d20 with a modifier", f"d20±:{stop}"),
        ]
    if view.shaken:
        results += [button("Spell holds", f"check:{stop}:pass"), button("Spell fails", f"check:{stop}:fail")]
    if standing.victors(view):
        results.append(button("End the fight", f"end:{stop}", ButtonStyle.success))
    gm = [button(_next_label(view, upcoming), f"next:{stop}", ButtonStyle.primary)]
    gm += [button("Hit", "hit"), button("Down", "down"), *undo]
    return [row for row in (players, results, gm) if row]


def _next_label(view: View, upcoming: list[Upcoming]) -> str:
    """From public knowledge alone: a secret order may stop it sooner."""
    if view.phase is Phase.ROLLING:
        return "Next: initiative"
    if view.in_slot:
        return "Next: play on"
    return (
        f"Next: to {upcoming[0].slot.label}"
        if upcoming
        else "Next: end the round"
        if view.round
        else "Next: end surprise"
    )
