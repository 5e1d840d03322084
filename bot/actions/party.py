"""The party: joining, leaving, and changes between fights."""

from typing import Any

from bot.actions import muster
from bot.actions.sheet import changed, keep, newcomer, refuse_if_elsewhere, withdraw
from bot.parsing import names
from bot.parsing.names import Choice
from bot.render import sheets
from bot.render.messages import say, show
from bot.render.news import Announcement
from bot.render.text import bold, fit
from bot.store import characters
from bot.store.characters import Member
from bot.transaction.outcome import Outcome
from bot.transaction.table import Table
from rules import PARTY, Refusal
from rules.words import fold, listed, tidy


def join(table: Table, name: str, player: int | None = None, **given: Any) -> Outcome:
    if player not in (None, table.seat.user):
        table.require_gm("give a character to another player")
    name, members = tidy(name), muster.party(table)
    member = next((member for member in members if fold(member.sheet.name) == fold(name)), None)
    is_new = member is None
    member = member or newcomer(table, name, len(members))
    sheet = member.sheet
    if not (table.is_gm or sheet.unclaimed or sheet.owner == table.seat.user):
        raise Refusal(f"{sheet.name} is another player's character. Choose another name.")
    if player or (sheet.unclaimed and not table.is_gm):
        sheet = sheet.but(owner=player or table.seat.user, unclaimed=False)
    member = member._replace(sheet=changed(sheet, given))
    keep(table, [member], keep_wounds=given.get("wounds") is None)
    described = sheets.character(member.sheet)
    if is_new and not table.events:
        return Outcome(announcement=Announcement(f"➕ Joins the party: {described}"), lasting=True)
    return Outcome(say(described, receipt=is_new), lasting=True)


def _pick(table: Table, text: str) -> list[Member]:
    members = muster.party(table)
    choices = [Choice(member.sheet.name, (member,)) for member in members]
    everyone = [Choice(PARTY, tuple(members), exact_only=True)] if members else []
    return names.pick_all(text, choices + everyone, "in the party")


def leave(table: Table, who: str | None) -> Outcome:
    members = _pick(table, who) if who else [m for m in muster.party(table) if m.sheet.owner == table.seat.user]
    if not members:
        raise Refusal("You have no character in this party. See /party show.")
    if not who and len(members) > 1:
        raise Refusal(f"Say who, with the option who: {listed([m.sheet.name for m in members[:5]], 'or')}.")
    for member in members:
        if member.sheet.owner != table.seat.user:
            table.require_gm("take another player's character out of the party")
        refuse_if_elsewhere(table, member)
    withdraw(table, members)
    for member in members:
        characters.delete(table.db, member)
    gone = fit([bold(member.sheet.name) for member in members], 1500, rest="see /party show")
    return Outcome(announcement=Announcement(f"🚪 No longer in the party: {gone}"), lasting=True)


def amend(table: Table, who: str, given: dict[str, Any]) -> Outcome:
    """/set between fights."""
    if all(value is None for value in given.values()):
        raise Refusal("Say what to set as well, such as hp or ac.")
    if "hp" in given:
        given["wounds"] = given["wounds"] or 0
    return _rewrite(table, [member._replace(sheet=changed(member.sheet, given)) for member in _pick(table, who)])


def heal(table: Table, who: str, hp: int | None) -> Outcome:
    """/heal between fights."""
    members = _pick(table, who)
    return _rewrite(
        table,
        [m._replace(sheet=m.sheet.but(wounds=0 if hp is None else max(0, m.sheet.wounds - hp))) for m in members],
    )


def _rewrite(table: Table, members: list[Member]) -> Outcome:
    keep(table, members)
    return Outcome(say("\n".join(sheets.character(member.sheet) for member in members)))


def list_members(table: Table) -> Outcome:
    told = [
        sheets.character(m.sheet, "in another fight" if m.fighting and not muster.fights_here(table, m) else "")
        for m in muster.party(table)
    ]
    return Outcome(show("The party", told or ["Nobody has joined yet. Use `/join` with a name."]))
