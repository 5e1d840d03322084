"""The party as a CSV file, as spreadsheets really save one."""

import csv
import io
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from bot.parsing.names import quoted
from rules import Character, Refusal
from rules.words import fold

LARGEST = 256 * 1024
FIGURES = ("dex", "move", "attacks", "level", "weapon", "init", "surprised_on", "hp", "ac", "shield", "thac0", "damage")
COLUMNS = ("name", "player", *FIGURES, "wounds", "henchman", "sits_out")

_TEXT = ("name", "attacks", "weapon", "damage")
_YES_OR_NO = ("shield", "henchman", "sits_out")
_HEADINGS = {fold(column): column for column in COLUMNS} | {
    "character": "name",
    "charactername": "name",
    "dexterity": "dex",
    "movement": "move",
    "mv": "move",
    "lvl": "level",
    "initiative": "init",
    "hitpoints": "hp",
    "armorclass": "ac",
    "armourclass": "ac",
    "thaco": "thac0",
    "dmg": "damage",
}
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_BLANKS = ("", "-", "–", "—", "n/a", "na", "null", "#n/a")
_FORMULA = tuple("=+-@'")
_DATE = re.compile(r"(?i)\d+[-/.]\d+[-/.]\d{4}|\d{4}-\d\d-\d\d.*|\d+[- ][a-z]{3}|[a-z]{3}[- ]\d+")


class Row(NamedTuple):
    number: int
    values: dict[str, Any]  # one for each column of the file, None where blank


class PartyFile(NamedTuple):
    rows: list[Row]
    ignored: list[str]


def refuse_if_large(size: int) -> None:
    if size > LARGEST:
        raise Refusal(f"That file is over {LARGEST // 1024} kB. Save only the party's sheet, as CSV.")


def read(data: bytes) -> PartyFile:
    refuse_if_large(len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. In your spreadsheet, use Save As and choose CSV UTF-8.") from None
    rows, top = _table(text)
    headings = [_HEADINGS.get(fold(cell)) for cell in rows[top]]
    if twice := next((heading for heading in headings if heading and headings.count(heading) > 1), None):
        raise Refusal(f"Row {top + 1} has two columns for {twice}. Delete one. Nothing was imported.")
    found = []
    for number, cells in enumerate(rows[top + 1 :], top + 2):
        if any(cell.strip(" \t`") for cell in cells) and cells != rows[top]:
            try:
                found.append(Row(number, _values(headings, cells)))
            except Refusal as refusal:
                raise bad_row(number, refusal) from None
    if not found:
        raise Refusal("That file has a header but no characters. Add a row for each.")
    return PartyFile(
        found, [cell for cell, heading in zip(rows[top], headings, strict=True) if cell.strip() and not heading]
    )


def bad_row(number: int, why: object) -> Refusal:
    return Refusal(f"Row {number}: {why} Nothing was imported.")


def _table(text: str) -> tuple[list[list[str]], int]:
    """The rows, and which is the header: whichever separator and row give the most known headings."""
    best: tuple[int, list[list[str]], int] = (0, [], 0)
    for separator in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
        for index, cells in enumerate(rows[:50]):
            known = {_HEADINGS.get(fold(cell)) for cell in cells[:100]} - {None}
            if "name" in known and len(known) > best[0]:
                best = (len(known), rows, index)
    if not best[0]:
        raise Refusal(
            "I found no header with a column called name. Save the sheet as CSV UTF-8; /party export shows how."
        )
    return best[1:]


def _values(headings: list[str | None], cells: list[str]) -> dict[str, Any]:
    if any(cell.strip() for cell in cells[len(headings) :]):
        raise Refusal("It has more cells than the header. Put quotes round a cell that holds the separator.")
    padded = [cell.strip() for cell in cells] + [""] * len(headings)
    values = {heading: _value(heading, cell) for heading, cell in zip(headings, padded, strict=False) if heading}
    if not values["name"]:
        raise Refusal("It has no name. Add one, or delete the row.")
    return values


def _value(column: str, cell: str) -> Any:
    cell = cell[1:] if cell.startswith("'") and (column == "attacks" or cell[1:].startswith(_FORMULA)) else cell
    if not cell or (column not in ("name", "weapon") and cell.lower() in _BLANKS):
        return None
    if column in ("attacks", "damage") and _DATE.fullmatch(cell):
        raise Refusal(f"The spreadsheet made {column} into a date, {quoted(cell)}. Write 1.5 for 3/2, and 1d8 for 1-8.")
    if column in _TEXT:
        return cell
    if column == "player":
        return _player(cell)
    if column in _YES_OR_NO:
        if cell.lower() not in _ANSWERS:
            raise Refusal(f"Give {column} as yes or no, not {quoted(cell)}.")
        return _ANSWERS[cell.lower()]
    if number := re.fullmatch(r"([+-]?\d{1,6})(?:[.,]00?)?[\"”″]?", cell.replace("−", "-").replace("–", "-"), re.ASCII):
        return int(number[1])
    raise Refusal(f"Give {column} as a whole number, not {quoted(cell)}.")


def _player(cell: str) -> int | str:
    """A member's id, or a name that only a person can match to one."""
    if found := re.fullmatch(r"<@!?(\d{15,19})>|(\d{15,19})", cell, re.ASCII):
        return int(found[1] or found[2])
    if re.fullmatch(r"(?i)\d[.,]\d+e\+?\d+", cell):
        raise Refusal("The spreadsheet rounded the player's id. Write it as <@id>, as /party export does.")
    return cell


def write(party: Iterable[Character]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    for character in party:
        figures = character.figures
        rate = Fraction(figures.attacks)
        values = dict(figures) | dict(character)
        values |= {
            "player": None if character.unclaimed else f"<@{character.owner}>",
            "damage": damage_text(character),
            # A spreadsheet would take 3/2 for a date.
            "attacks": f"{float(rate):g}" if rate.denominator <= 2 else f"'{rate}",
        }
        writer.writerow(_cell(values[column], guard=column != "attacks") for column in COLUMNS)
    return out.getvalue().encode("utf-8-sig")


def damage_text(character: Character) -> str | None:
    damage = character.figures.damage or {}
    if list(damage) == [(character.figures.weapon or "").lower()] and "/" not in "".join(damage.values()):
        return next(iter(damage.values()))
    return "; ".join(f"{weapon or 'any'}: {dice}" for weapon, dice in damage.items()) or None


def _cell(value: object, guard: bool) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"'{value}" if guard and isinstance(value, str) and value.startswith(_FORMULA) else value
