"""Rolling the attacks just made: a d20 against THAC0 and the target's AC of that moment."""

from collections import Counter

from rules.combatant import Combatant
from rules.commands import RollAttacks
from rules.dice import Formula
from rules.encounter import Blow
from rules.errors import Refusal
from rules.events import Kind, aimed_at
from rules.mechanics import attacks, harm
from rules.play import Play
from rules.words import working


def roll(play: Play, command: RollAttacks) -> None:
    if not _roll_blows(play, command.who, command.modifier, doubtful=True):
        raise Refusal(
            "There is no attack to roll. One needs the attacker's thac0 and damage, and the target's ac. "
            "Without those, roll your own dice and use Hit."
        )


def roll_unasked(play: Play) -> None:
    _roll_blows(play, None, 0, doubtful=False)


def rollable(play: Play, blow: Blow) -> bool:
    figures = play[blow.by].figures
    ready = not blow.settled and figures.thac0 is not None and figures.damage_with(blow.weapon) is not None
    return ready and bool(_possible_targets(play, blow))


def _possible_targets(play: Play, blow: Blow) -> list[Combatant]:
    if blow.at is not None:
        return [play[blow.at]] if play[blow.at].standing and blow.ac is not None else []
    side = play[blow.by].side
    enemies = [c for c in play.standing() if c.side != side and not c.hidden]
    # Otherwise whoever had given an AC would draw every blow.
    return enemies if all(c.figures.ac is not None for c in enemies) else []


def _roll_blows(play: Play, who: tuple[int, ...] | None, modifier: int, *, doubtful: bool) -> bool:
    """A blow is rolled even if its maker has just fallen: it was struck at the same instant."""
    rolled, made = False, Counter[tuple[int, tuple[int, int]]]()
    blows = list(play.blows)
    for index, blow in enumerate(blows):
        made[blow.by, blow.when] += 1
        if (who is None or blow.by in who) and (doubtful or not blow.doubtful) and rollable(play, blow):
            _roll_blow(play, blow, modifier, f"{blow.when}/{blow.by}/{made[blow.by, blow.when]}")
            blows[index], rolled = blow.but(settled=True), True
    play.blows = tuple(blows)
    return rolled


def _roll_blow(play: Play, blow: Blow, modifier: int, purpose: str) -> None:
    c, targets = play[blow.by], _possible_targets(play, blow)
    target, ac, bonus = targets[0], blow.ac, blow.bonus + modifier
    if blow.at is None:
        target = targets[play.dice.roll(len(targets), f"target/{purpose}") - 1]
        exposure = play.system.exposure(play, target)
        ac, bonus = attacks.armour_class(target, exposure), bonus + exposure.to_hit
    thac0, ac = c.figures.thac0 or 0, ac or 0
    face = play.dice.roll(20, f"attack/{purpose}")
    hits = face == 20 or (face != 1 and face + bonus >= thac0 - ac)
    formula = c.figures.damage_roll(blow.weapon, blow.place) or Formula(())
    damage = max(1, formula.roll(play.dice, f"damage/{purpose}")) if hits else None

    # The public text uses only the figures of players' characters.
    text = working(f"d20 {face}", (bonus, ""))
    if c.owner is not None:
        text += f" with THAC0 {thac0} reaches AC {thac0 - face - bonus}"
    elif target.owner is not None:
        text += f" against AC {ac}"
    secrets = (("working",) if None in (c.owner, target.owner) else ()) + (("target",) if target.hidden else ())
    play.tell(
        Kind.ATTACK_ROLLED,
        c,
        **aimed_at([target]),
        value=face,
        damage=damage,
        text=text,
        working=f"needs {thac0 - ac}: THAC0 {thac0}, AC {ac}" + (f"; damage {formula}" if hits else ""),
        for_gm=secrets or None,
    )
    if hits:
        harm.wound(play, target, damage)
