"""The party as a file."""

from typing import Any

from bot.actions import muster
from bot.actions.sheet import ON_THE_SHEET, changed, keep, newcomer, refuse_if_elsewhere
from bot.parsing import party_file
from bot.render.messages import Message, Reply, say
from bot.render.text import clip, escape, fit
from bot.store.characters import Member
from bot.transaction.outcome import Outcome
from bot.transaction.table import Table
from rules import Character, Figures, Refusal
from rules.words import counted, fold, tidy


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
            member = members.get(fold(name)) or newcomer(table, name, len(members))
            sheet = _from_row(member.sheet, values, is_new=fold(name) not in members)
            refuse_if_elsewhere(table, member)
        except Refusal as refusal:
            raise party_file.bad_row(number, refusal) from None
        members[fold(name)] = imported[fold(name)] = member._replace(sheet=sheet)
    keep(table, list(imported.values()))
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
    sheet = sheet.but(figures=figures, **{name: getattr(blank, name) for name in given if name in ON_THE_SHEET})
    if isinstance(player := values.get("player"), int):
        sheet = sheet.but(owner=player, unclaimed=False)
    elif is_new:
        sheet = sheet.but(unclaimed=True)
    return changed(sheet, given)
