"""Rolling the attacks just made: a d20 against THAC0 and the target's AC of that moment."""

from collections import Counter
from collections.abc import Callable

from rules import limits
from rules.combatant import Combatant
from rules.dice import Formula
from rules.encounter import Blow
from rules.events import Kind, aimed_at
from rules.mechanics import attacks, blows, harm
from rules.play import Play
from rules.words import listed, working


def roll_unasked(play: Play) -> None:
    match play.options.who_rolls:
        case "auto":
            roll_blows(play, lambda blow: not blow.doubtful)
        case "players":
            roll_blows(play, lambda blow: not blow.doubtful and play[blow.by].owner is None)


def roll_leftovers(play: Play) -> None:
    """Where players roll their own, playing on loses none of their attacks."""
    if play.options.who_rolls in ("players", "auto") and not play.looking_ahead:
        roll_blows(play, lambda blow: not blow.doubtful)


def out_of_rolls(play: Play) -> bool:
    return play.rolls >= limits.ROLLS_AT_ONCE


def pending(play: Play, blow: Blow) -> bool:
    candidates = play.combatants.values() if blow.at is None else [play[blow.at]]
    return not blow.settled and any(c.standing and blows.could_strike(play, blow, c) for c in candidates)


def rollable(play: Play, blow: Blow) -> bool:
    return pending(play, blow) and not lacks(play, blow)


def lacks(play: Play, blow: Blow) -> str | None:
    """The figures without which the bot cannot roll it."""
    c = play[blow.by]
    own = ["thac0"] if c.figures.thac0 is None else []
    if c.figures.damage_with(blow.weapon) is None:
        own.append(f"damage for {blow.weapon}" if blow.weapon and c.figures.damage else "damage")
    if own:
        return f"{c.name} has no {listed(own, 'or')}"
    # All that it could be at need one, or whoever had given an AC would draw every blow.
    bare = next((target for target in blows.targets(play, blow) if target.figures.ac is None), None)
    return f"{'its target' if bare.hidden else bare.name} has no ac" if bare else None


def roll_blows(play: Play, wanted: Callable[[Blow], bool], modifier: int = 0) -> bool:
    """In the order of play. One is rolled even if its maker has just fallen, if it was struck at the same instant."""
    rolled, made = False, Counter[tuple[int, tuple[int, int]]]()
    unrollable = set()
    for place in range(len(play.blows)):
        blow = play.blows[place]
        made[blow.by, blow.when] += 1
        if out_of_rolls(play):
            break
        if blow.settled or (kind := (blow.by, blow.at, blow.weapon, blow.when)) in unrollable or not wanted(blow):
            continue
        if not rollable(play, blow):
            unrollable.add(kind)
        else:
            blows.settle(play, place)
            _roll_blow(play, blow, modifier, f"{blow.when}/{blow.by}/{made[blow.by, blow.when]}")
            rolled, play.rolls = True, play.rolls + 1
    return rolled


def _roll_blow(play: Play, blow: Blow, modifier: int, purpose: str) -> None:
    c, targets = play[blow.by], blows.targets(play, blow)
    target, ac, bonus = targets[0], blow.ac, blow.bonus + modifier
    if blow.at is None:
        target = targets[play.dice.roll(len(targets), f"target/{purpose}") - 1]
        bonus += attacks.exposure_of(play, target).to_hit
    if ac is None:
        ac = attacks.armour_class(play, target, attacks.exposure_of(play, target)) or 0
    thac0 = c.figures.thac0 or 0
    face = play.dice.roll(20, f"attack/{purpose}")
    hits = face == 20 or (face != 1 and face + bonus >= thac0 - ac)
    formula = c.figures.damage_roll(blow.weapon, blow.place) or Formula(())
    damage = max(1, formula.roll(play.dice, f"damage/{purpose}")) if hits else None
    play.tell(
        Kind.ATTACK_ROLLED,
        c,
        **aimed_at([target]),
        attack=blow.number,
        weapon=blow.weapon,
        value=face,
        to_hit=bonus or None,
        damage=damage,
        text=working(f"d20 {face}", (bonus, "")),
        working=f"needs {thac0 - ac}: THAC0 {thac0}, AC {ac}" + (f"; damage {formula}" if hits else ""),
        for_gm=_secrets(c, target) or None,
    )
    if hits:
        harm.wound(play, target, damage, attack=blow.number)
        if play[target.id].down:
            blows.cut_short(play, target, blow.lands)


def _secrets(c: Combatant, target: Combatant) -> tuple[str, ...]:
    """The working is public only if both sets of figures are."""
    return (("working",) if None in (c.owner, target.owner) else ()) + (("target",) if target.hidden else ())
