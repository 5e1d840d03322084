"""Taking back the GM's last step, and keeping what players have done since."""

from contextlib import suppress

from bot.actions import muster
from bot.render.lines import lines
from bot.render.news import Announcement
from bot.render.text import fit, mention
from bot.store import characters, fights
from bot.transaction.outcome import Outcome
from bot.transaction.table import Table
from rules import Command, Refusal, View, commands


def undo(table: Table, stop: int | None = None) -> Outcome:
    table.require_gm("undo")
    table.require_stop(stop)
    reopened = False
    with suppress(fights.Unreadable):
        reopened = not table.fighting
    taken = fights.take_back(table.db, table.key)
    if taken is None:
        raise Refusal(f"There is nothing to undo. Undo takes back the GM's last {fights.UNDO_STEPS} steps in a fight.")
    state, events, since = taken
    table.edit().stop += 1
    if state is None:
        characters.forget_fight(table.db, table.key)
        fights.delete(table.db, table.key)
        table.turn_to_fight(table.key.number - 1)
        lost = [user for user, done in since if not all(isinstance(c, commands.Enter | commands.Remove) for c in done)]
        return _announce("↩️ The GM took back the start of the fight.", lost)
    table.encounter = table.with_options(fights.decode(state))
    table.store_encounter()
    lost = [user for user, done in since if not _apply_again(table, user, done)]
    muster.recall(table, reopened=reopened)
    table.record(user=table.seat.user, undoable=False, unshown=False)
    if reopened:
        return _announce("↩️ The GM reopened the fight.", lost)
    public = View(table.fight)
    undone = [f"~~{line}~~" for line in lines(public, public.read(events))]
    return _announce(
        "\n".join(["↩️ The GM took back their last step.", fit(undone, 600, "\n", "undone too")]).strip(), lost
    )


def _apply_again(table: Table, user: int, done: list[Command]) -> bool:
    """Time never moves in a replay: an answer that once ended a pause now waits for Next."""
    accepted = True
    for command in done:
        try:
            table.apply(command.but(resume=False) if isinstance(command, commands.Declare) else command)
        except Refusal:
            accepted = False
    table.record(user=user, undoable=False, unshown=False)
    return accepted


def _announce(headline: str, lost: list[int]) -> Outcome:
    """Why something was refused could give an order away, so only its owner is named."""
    users = tuple(dict.fromkeys(lost))
    if users:
        who = fit([mention(user) for user in users], 1500, rest="of you")
        headline += f"\n{who}: something that you did since no longer fits, and is undone too. Check `/status`."
    return Outcome(announcement=Announcement(headline, ping=users))
