"""Changing characters' sheets, in step with any fight that they are in."""

from typing import Any

from bot.actions import muster
from bot.store import characters
from bot.store.characters import Member
from bot.transaction.table import Table
from rules import Character, Refusal, commands
from rules.words import fold

LARGEST_PARTY = 250
ON_THE_SHEET = ("wounds", "henchman", "sits_out")


def newcomer(table: Table, name: str, party_size: int) -> Member:
    if party_size >= LARGEST_PARTY:
        raise Refusal(f"A party holds at most {LARGEST_PARTY} characters. Use /leave for some first.")
    table.edit()
    return Member(Character(name=name, owner=table.seat.user), table.party_home, None, False)


def changed(sheet: Character, given: dict[str, Any]) -> Character:
    given = {name: value for name, value in given.items() if value is not None}
    own = {name: given.pop(name) for name in ON_THE_SHEET if name in given}
    if "weapon" in given and sheet.repertoire:
        own["repertoire"] = sheet.repertoire.but(melee=None, missile=None)
    return Character.checked(**dict(sheet) | own | {"figures": sheet.figures.changed(**given)})


def keep(table: Table, members: list[Member], *, keep_wounds: bool = False) -> None:
    """Save sheets, and bring the running fight into line with them."""
    for member in members:
        refuse_if_elsewhere(table, member)
        characters.save(table.db, table.seat.guild, member)
    if table.fighting:
        withdraw(table, [member for member in members if member.sheet.sits_out])
        if playing := [member for member in members if not member.sheet.sits_out]:
            muster.enlist(table, playing, keep_wounds=keep_wounds)


def refuse_if_elsewhere(table: Table, member: Member) -> None:
    if member.fighting and not muster.fights_here(table, member):
        raise Refusal(
            f"{member.sheet.name} is in a fight in another channel or thread. Do this there, or when it ends."
        )


def withdraw(table: Table, members: list[Member]) -> None:
    leaving = {fold(member.sheet.name) for member in members if muster.fights_here(table, member)}
    if leaving:
        here = (c.id for c in table.view.combatants if c.owner is not None and fold(c.name) in leaving)
        table.apply(commands.Remove(who=tuple(here)))
        for member in members:
            characters.save(table.db, table.seat.guild, member._replace(fighting=False))
