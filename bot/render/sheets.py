"""Figures: a character's, a foe's, and what was read from a stat line."""

from collections.abc import Sequence

from bot.parsing.figure_table import FIGURES
from bot.parsing.foes import Reading
from bot.render.text import bold, clip, escape, fit, mention
from rules import Character, Figures

_DEFAULTS = Figures()


def figures(sheet: Figures, *, also: Sequence[str] = ()) -> list[str]:
    """Only what was given: a table that gives no figures sees none."""
    said = []
    for figure in FIGURES:
        value = getattr(sheet, figure.field)
        if isinstance(value, dict):
            said += [f"{figure.shown.format(dice)} ({key})".removesuffix(" ()") for key, dice in value.items()]
        elif figure.shown and value is not False and (value != getattr(_DEFAULTS, figure.field) or figure.name in also):
            said.append(figure.shown.format(value))
    return [escape(each) for each in said]


def character(sheet: Character, note: str = "", *, with_player: bool = True) -> str:
    hp = [] if sheet.hp is None else [f"{sheet.hp}/{sheet.figures.hp} hp"]
    said = hp
    if sheet.down or (sheet.hurt and not hp):
        said = [f"**{sheet.condition}**" + "".join(f" ({each})" for each in hp)]
    said += figures(sheet.figures)
    said += [word for word, true in (("henchman", sheet.henchman), ("sits out", sheet.sits_out), (note, note)) if true]
    player = "unclaimed" if sheet.unclaimed else mention(sheet.owner)
    return bold(sheet.name) + f" ({player})" * with_player + (f": {', '.join(said)}" if said else "")


def understood(readings: Sequence[Reading]) -> list[str]:
    told = []
    for foes, ignored, _ in readings:
        said = []
        if foes.hit_dice:
            said.append(f"HD {foes.hit_dice}")
        if foes.hit_points:
            said.append(f"hp {fit([str(hp) for hp in foes.hit_points], 300)}")
        elif foes.hp_roll or foes.hit_dice:
            said.append(f"hp rolled from {foes.hp_roll or 'HD'}")
        said += figures(foes.figures, also=["move"] if foes.hit_dice else [])
        if foes.hit_dice and foes.figures.thac0 is None:
            said.append(f"THAC0 {foes.hit_dice.thac0} (from HD)")
        said += [f"{foes.distance} feet away"] if foes.distance else []
        said += ["**hidden**"] if foes.hidden else []
        told.append(bold(f"{foes.count} × {foes.name}") + (f": {', '.join(said)}" if said else ""))
        if ignored:
            told.append(
                f"*Ignored: {fit([escape(clip(remark, 120)) for remark in ignored], 900, '; ', 'also ignored')}*"
            )
    return told
