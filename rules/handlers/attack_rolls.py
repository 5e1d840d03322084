"""Rolling the attacks just made: a d20 against THAC0 and the target's AC of that moment."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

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
    if play.options.who_rolls in ("players", "auto") and not (play.looking_ahead or play.had_their_go):
        roll_blows(play, lambda blow: not blow.doubtful)


def out_of_rolls(play: Play) -> bool:
    return play.rolls >= limits.ROLLS_AT_ONCE


def outstanding(play: Play, among: Iterable[Blow]) -> Iterator[tuple[Blow, str | None]]:
    """Each that still awaits a result, and what the bot lacks to roll it."""
    for blow in among:
        if not blow.settled and (targets := blows.targets(play, blow)):
            yield blow, lacks(play, blow, targets)


def lacks(play: Play, blow: Blow, targets: Sequence[Combatant]) -> str | None:
    """The figures without which the bot cannot roll it."""
    c = play[blow.by]
    own = ["thac0"] if c.figures.thac0 is None else []
    if c.figures.damage_with(blow.weapon) is None:
        own.append(f"damage for {blow.weapon}" if blow.weapon and c.figures.damage else "damage")
    if own:
        return f"{c.name} has no {listed(own, 'or')}"
    # All that it could be at need one, or whoever had given an AC would draw every blow.
    bare = next((target for target in targets if target.figures.ac is None), None)
    return f"{'its target' if bare.hidden else bare.name} has no ac" if bare else None


def roll_blows(play: Play, wanted: Callable[[Blow], bool], modifier: int = 0) -> bool:
    """In the order of play. One is rolled even if its maker has just fallen, if it was struck at the same instant."""
    if all(blow.settled for blow in play.blows):
        return False
    open_blows, earlier = blows.OpenBlows(play), Counter[tuple[int, tuple[int, int]]]()
    rolls_before, told = play.rolls, len(play.events)
    for place, blow in enumerate(play.blows):
        first = earlier[blow.by, blow.when] + 1
        earlier[blow.by, blow.when] += blow.done + 1 + blow.more
        if not (blow.settled or out_of_rolls(play)) and wanted(blow):
            _roll_flurry(play, open_blows, place, modifier, first)
    if any(event.kind is Kind.DOWN for event in play.events[told:]):
        harm.move_on(play)  # at once, since play may go on in this command
    return play.rolls > rolls_before


def _roll_flurry(play: Play, open_blows: blows.OpenBlows, place: int, modifier: int, first: int) -> None:
    """`first` is where it begins among its maker's attacks in its slot, which is what its dice follow from."""
    targets = blows.targets(play, play.blows[place])
    if lacks(play, play.blows[place], targets):
        return
    while targets and not (blow := play.blows[place]).settled and not out_of_rolls(play):
        open_blows.settle(place)
        play.rolls += 1
        target = _roll_blow(play, blow, targets, modifier, f"{blow.when}/{blow.by}/{first + blow.done}")
        if target.down:
            open_blows.cut_short(target, blow.lands)
            targets = [c for c in targets if c.id != target.id]


def _roll_blow(play: Play, blow: Blow, targets: Sequence[Combatant], modifier: int, purpose: str) -> Combatant:
    """Return whom it was at, as it has left them."""
    c = play[blow.by]
    target, ac, bonus = targets[0], blow.ac, blow.bonus + modifier
    if blow.at is None:
        target = play[targets[play.dice.roll(len(targets), f"target/{purpose}") - 1].id]
        bonus += attacks.exposure_of(play, target).to_hit
    if ac is None:
        ac = attacks.armour_class(play, target, attacks.exposure_of(play, target)) or 0
    thac0 = c.figures.thac0 or 0
    face = play.dice.roll(20, f"attack/{purpose}")
    hits = face == 20 or (face != 1 and face + bonus >= thac0 - ac)
    formula = c.figures.damage_roll(blow.weapon, blow.place) or Formula(())
    least = 0 if formula == Formula(()) else 1  # a touch or a grab does none
    damage = max(least, formula.roll(play.dice, f"damage/{purpose}")) if hits else None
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
        play.remind_of_note(c)
        harm.wound(play, target, damage, attack=blow.number)
    return play[target.id]


def _secrets(c: Combatant, target: Combatant) -> tuple[str, ...]:
    """The working is public only if both sets of figures are."""
    return (("working",) if None in (c.owner, target.owner) else ()) + (("target",) if target.hidden else ())
