"""Attacks that have been made, and await their results. A result counts from the instant of its blow."""

from rules.combatant import Combatant
from rules.encounter import Blow, Instant
from rules.play import Play


def could_strike(play: Play, blow: Blow, c: Combatant) -> bool:
    """An attack with no named target might be at any enemy in reach."""
    if blow.at is not None:
        return blow.at == c.id
    return play[blow.by].side != c.side and not c.hidden and c.id not in blow.spared


def targets(play: Play, blow: Blow) -> list[Combatant]:
    candidates = play.standing() if blow.at is None else [play[blow.at]]
    return [c for c in candidates if c.standing and could_strike(play, blow, c)]


def settle(play: Play, place: int) -> None:
    play.blows[place] = play.blows[place].but(settled=True)


def cut_short(play: Play, c: Combatant, fell: Instant) -> None:
    """Play may have gone on before a result was known. What the fallen did after it never happened."""
    for place in [place for place, blow in enumerate(play.blows) if blow.by == c.id and blow.made > fell]:
        settle(play, place)
    play.flights = tuple(f for f in play.flights if not (f.by == c.id and f.fired and f.fired > fell))
