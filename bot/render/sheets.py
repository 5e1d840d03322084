"""Figures: a character's, a foe's, and what was read from a stat line."""

from collections.abc import Sequence

from bot.parsing.foes import Reading
from bot.render.text import bold, clip, escape, fit, mention
from rules import Character, Figures

_LABELS = {
    "ac": "AC {}",
    "shield": "shield",
    "dex": "Dex {}",
    "move": 'move {}"',
    "level": "level {}",
    "attacks": "attacks {}",
    "routine": "routine",
    "weapon": "{}",
    "thac0": "THAC0 {}",
    "init": "init {:+}",
    "surprised_on": "surprised on {}",
    "morale": "morale {}",
    "size": "{}",
    "caster": "caster",
}
_DEFAULTS = Figures()


def figures(sheet: Figures, *, also: Sequence[str] = ()) -> list[str]:
    """Only what was given: a table that gives no figures sees none."""
    values = {name: getattr(sheet, name) for name in _LABELS}
    said = [
        escape(label.format(values[name]))
        for name, label in _LABELS.items()
        if (values[name] != getattr(_DEFAULTS, name) and values[name] is not False) or name in also
    ]
    for weapon, dice in (sheet.damage or {}).items():
        said.append(f"damage {dice}" + (f" ({escape(weapon)})" if weapon else ""))
    return said


def character(sheet: Character, note: str = "") -> str:
    hp = sheet.figures.hp
    said = [f"{hp - sheet.wounds}/{hp} hp"] if hp else []
    said += figures(sheet.figures)
    said += [word for word, true in (("henchman", sheet.henchman), ("sits out", sheet.sits_out), (note, note)) if true]
    player = "unclaimed" if sheet.unclaimed else mention(sheet.owner)
    return f"{bold(sheet.name)} ({player})" + (f": {', '.join(said)}" if said else "")


def understood(readings: Sequence[Reading]) -> list[str]:
    told = []
    for foes, ignored in readings:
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
