"""The party: joining, leaving, and its file."""

from typing import Any

from bot.actions import muster
from bot.news import Announcement
from bot.outcome import Outcome
from bot.parsing import names, party_file
from bot.parsing.names import Choice
from bot.render import sheets
from bot.render.messages import Message, Reply, say, show
from bot.render.text import bold, clip, escape, fit
from bot.store import characters
from bot.store.characters import Member
from bot.table import Table
from rules import PARTY, Character, Figures, Refusal, commands
from rules.words import counted, fold, listed, tidy

LARGEST_PARTY = 250
_ON_THE_SHEET = ("wounds", "henchman", "sits_out")


def join(table: Table, name: str, player: int | None = None, **given: Any) -> Outcome:
    if player not in (None, table.seat.user):
        table.require_gm("give a character to another player")
    name, members = tidy(name), muster.party(table)
    member = next((member for member in members if fold(member.sheet.name) == fold(name)), None)
    is_new = member is None
    member = member or _newcomer(table, name, len(members))
    sheet = member.sheet
    if not (table.is_gm or sheet.unclaimed or sheet.owner == table.seat.user):
        raise Refusal(f"{sheet.name} is another player's character. Choose another name.")
    if player or (sheet.unclaimed and not table.is_gm):
        sheet = sheet.but(owner=player or table.seat.user, unclaimed=False)
    member = member._replace(sheet=_changed(sheet, given))
    _keep(table, [member], keep_wounds=given.get("wounds") is None)
    described = sheets.character(member.sheet)
    if is_new and not table.events:
        return Outcome(announcement=Announcement(f"➕ Joins the party: {described}"), lasting=True)
    return Outcome(say(described, receipt=is_new), lasting=True)


def _newcomer(table: Table, name: str, party_size: int) -> Member:
    if party_size >= LARGEST_PARTY:
        raise Refusal(f"A party holds at most {LARGEST_PARTY} characters. Use /leave for some first.")
    table.edit()
    return Member(Character(name=name, owner=table.seat.user), table.party_home, None, False)


def _changed(sheet: Character, given: dict[str, Any]) -> Character:
    given = {name: value for name, value in given.items() if value is not None}
    own = {name: given.pop(name) for name in _ON_THE_SHEET if name in given}
    if "weapon" in given and sheet.repertoire:
        own["repertoire"] = sheet.repertoire.but(melee=None, missile=None)
    return Character.checked(**dict(sheet) | own | {"figures": sheet.figures.changed(**given)})


def _keep(table: Table, members: list[Member], *, keep_wounds: bool = False) -> None:
    """Save sheets, and bring the running fight into line with them."""
    for member in members:
        _refuse_if_elsewhere(table, member)
        characters.save(table.db, table.seat.guild, member)
    if table.fighting:
        _withdraw(table, [member for member in members if member.sheet.sits_out])
        if playing := [member for member in members if not member.sheet.sits_out]:
            muster.enlist(table, playing, keep_wounds=keep_wounds)


def _refuse_if_elsewhere(table: Table, member: Member) -> None:
    if member.fighting and not muster.fights_here(table, member):
        raise Refusal(
            f"{member.sheet.name} is in a fight in another channel or thread. Do this there, or when it ends."
        )


def _withdraw(table: Table, members: list[Member]) -> None:
    leaving = {fold(member.sheet.name) for member in members if muster.fights_here(table, member)}
    if leaving:
        here = (c.id for c in table.view.combatants if c.owner is not None and fold(c.name) in leaving)
        table.apply(commands.Remove(who=tuple(here)))
        for member in members:
            characters.save(table.db, table.seat.guild, member._replace(fighting=False))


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
        _refuse_if_elsewhere(table, member)
    _withdraw(table, members)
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
    return _rewrite(table, [member._replace(sheet=_changed(member.sheet, given)) for member in _pick(table, who)])


def heal(table: Table, who: str, hp: int | None) -> Outcome:
    """/heal between fights."""
    members = _pick(table, who)
    return _rewrite(
        table,
        [m._replace(sheet=m.sheet.but(wounds=0 if hp is None else max(0, m.sheet.wounds - hp))) for m in members],
    )


def _rewrite(table: Table, members: list[Member]) -> Outcome:
    _keep(table, members)
    return Outcome(say("\n".join(sheets.character(member.sheet) for member in members)))


def list_members(table: Table) -> Outcome:
    told = [
        sheets.character(m.sheet, "in another fight" if m.fighting and not muster.fights_here(table, m) else "")
        for m in muster.party(table)
    ]
    return Outcome(show("The party", told or ["Nobody has joined yet. Use `/join` with a name."]))


def export(table: Table) -> Outcome:
    data = party_file.write(member.sheet for member in muster.party(table))
    return Outcome(
        Reply([Message("Edit it in a spreadsheet, and bring it back with `/party import`.", file=("party.csv", data))])
    )


def import_file(table: Table, data: bytes) -> Outcome:
    table.require_gm("import a party")
    file = party_file.read(data)
    members = {fold(member.sheet.name): member for member in muster.party(table)}
    imported: dict[str, Member] = {}
    for number, values in file.rows:
        try:
            name = tidy(values["name"])
            if fold(name) in imported:
                raise Refusal(f"{name} is in the file twice. Delete or rename one.")
            member = members.get(fold(name)) or _newcomer(table, name, len(members))
            sheet = _from_row(member.sheet, values, is_new=fold(name) not in members)
            _refuse_if_elsewhere(table, member)
        except Refusal as refusal:
            raise party_file.bad_row(number, refusal) from None
        members[fold(name)] = imported[fold(name)] = member._replace(sheet=sheet)
    _keep(table, list(imported.values()))
    told = [f"Imported {counted(len(imported), 'character')}. See them with `/party show`."]
    if unclaimed := [escape(member.sheet.name) for member in imported.values() if member.sheet.unclaimed]:
        told.append(
            f"No Discord member is given for {fit(unclaimed, 600, rest='see /party show')}. "
            "You hold them until their players use `/join` with the name."
        )
    if file.ignored:
        told.append(
            f"Columns ignored: {fit([escape(clip(column, 40)) for column in file.ignored], 400, rest='ignored')}."
        )
    return Outcome(say("\n".join(told)), lasting=True)


def _from_row(sheet: Character, values: dict[str, Any], *, is_new: bool) -> Character:
    """A blank cell means the default. A column that the file lacks is left as it is."""
    given = {name: value for name, value in values.items() if name not in ("name", "player")}
    blank = Character(name=sheet.name, owner=sheet.owner)
    figures = sheet.figures.but(**{name: getattr(Figures(), name) for name in given if name in party_file.FIGURES})
    sheet = sheet.but(figures=figures, **{name: getattr(blank, name) for name in given if name in _ON_THE_SHEET})
    if isinstance(player := values.get("player"), int):
        sheet = sheet.but(owner=player, unclaimed=False)
    elif is_new:
        sheet = sheet.but(unclaimed=True)
    return _changed(sheet, given)
