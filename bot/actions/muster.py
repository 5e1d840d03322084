"""Characters pass from the party into a fight and back. While they fight, the fight's copy is the true one."""

from bot.store import characters
from bot.store.characters import Member
from bot.transaction.table import Table
from rules import Combatant, Refusal, commands
from rules.words import fold


def _in_fight(table: Table) -> dict[str, Combatant]:
    combatants = table.encounter.combatants if table.encounter else ()
    return {fold(c.name): c for c in combatants if c.owner is not None}


def fights_here(table: Table, member: Member) -> bool:
    return member.fighting and member.last_fight == table.key


def party(table: Table) -> list[Member]:
    """The party as it is now, wounds from a running fight included."""
    members = characters.party(table.db, table.party_home)
    live = _in_fight(table) if any(fights_here(table, member) for member in members) else {}
    return [
        member._replace(sheet=c.as_character(member.sheet))
        if fights_here(table, member) and (c := live.get(fold(member.sheet.name)))
        else member
        for member in members
    ]


def enlist(table: Table, members: list[Member], *, keep_wounds: bool = False) -> None:
    table.apply(commands.Enter(characters=tuple(member.sheet for member in members), keep_wounds=keep_wounds))
    for member in members:
        characters.save(table.db, table.seat.guild, member._replace(last_fight=table.key, fighting=True))


def release(table: Table) -> None:
    """Send home, as they now are, those who have left the fight, or everyone if it is over."""
    live = _in_fight(table)
    for member in characters.in_fight(table.db, table.key):
        c = live.get(fold(member.sheet.name))
        if c is None or c.gone or not table.fighting:
            sheet = c.as_character(member.sheet) if c else member.sheet
            characters.save(table.db, table.seat.guild, member._replace(sheet=sheet, fighting=False))


def recall(table: Table, *, reopened: bool) -> None:
    """After an undo, make the party agree with the fight again."""
    members = {fold(member.sheet.name): member for member in characters.party(table.db, table.party_home)}
    live = _in_fight(table)
    back = []
    for key, c in live.items():
        member = members.get(key)
        if c.gone or (member and fights_here(table, member)):
            continue
        if member and member.last_fight in (None, table.key):
            back.append(member)
        elif member and reopened:
            raise Refusal(f"{c.name} has entered another fight since, so this one cannot be reopened.")
        else:
            table.apply(commands.Remove(who=(c.id,)))
    if reopened:
        back += [m for key, m in members.items() if key not in live and not (m.last_fight or m.sheet.sits_out)]
    if back:
        enlist(table, back)
    release(table)
