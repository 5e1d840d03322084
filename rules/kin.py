"""More of a kind are like those already there."""

from collections.abc import Collection, Iterable

from rules.combatant import Combatant, Foes
from rules.figures import Figures
from rules.words import fold, singular

_UNSET = Figures()


def like_their_kin(foes: Foes, typed: Collection[str], present: Iterable[Combatant]) -> Foes:
    """Fill in the figures that were not typed. A whole stat line, with AC and Hit Dice, needs none."""
    kind = fold(singular(foes.name))
    kin = [c for c in present if not c.is_character and kind == _kind(c)]
    kin = [c for c in kin if not c.hidden] or kin
    if not kin or (foes.hit_dice and foes.figures.ac is not None):
        return foes
    model = kin[-1].figures.without(("hp", "hit_dice", "thac0") if foes.hit_dice else ("hp", "hit_dice"))
    own = {name: value for name, value in foes.figures if name in typed or value != getattr(_UNSET, name)}
    figures = model.but(**own)
    if "weapon" in own and "damage" not in own and own["weapon"] != model.weapon:
        figures = figures.without(["damage"])
    if foes.hit_dice:
        return foes.but(figures=figures)
    foes = foes.but(figures=figures, hit_dice=kin[-1].figures.hit_dice)
    if foes.hit_points or foes.hp_roll:
        return foes
    if kin[-1].hp_roll:
        return foes.but(hp_roll=kin[-1].hp_roll)
    return foes.but(hit_points=tuple(c.figures.hp for c in kin if c.figures.hp)[: foes.count])


def _kind(c: Combatant) -> str:
    return fold(singular(c.name.rstrip("0123456789").rstrip() or c.name))
