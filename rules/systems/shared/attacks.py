"""Making attacks: how many, at whom, and against what AC."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from rules.combatant import Combatant
from rules.encounter import Blow, Flight
from rules.events import Kind
from rules.orders import Attack, Ids, Melee, Missile
from rules.play import Play
from rules.words import ordinal


@lru_cache(maxsize=512)
def in_round(rate: str, tempo: int, number: int) -> int:
    """A rate's share of one round: 3/2 is 2 in odd rounds and 1 in even ones. Haste doubles it, slow halves it."""
    each = Fraction(rate) * Fraction(2) ** tempo
    return math.ceil(each * number) - math.ceil(each * (number - 1))


def _round_number(play: Play) -> int:
    """Standalone surprise segments alternate as rounds do."""
    return play.round or (play.clock.slot if play.system.segmented else 1)


def _is_routine(play: Play, c: Combatant, attack: Attack) -> bool:
    return c.figures.attacks not in ("0", "1") and isinstance(attack, Melee) and play.system.is_routine(c)


def allowed(play: Play, c: Combatant, attack: Attack) -> int:
    """How many attacks they have this round. A routine counts as one."""
    if isinstance(attack, Melee) and attack.vermin:
        return in_round(str(c.figures.level or 1), c.tempo, _round_number(play))
    rate = "1" if _is_routine(play, c, attack) else play.system.rate(c, attack)
    return in_round(rate, c.tempo, _round_number(play))


def left(play: Play, c: Combatant, attack: Attack) -> int:
    return 0 if c.spent else max(0, allowed(play, c, attack) - c.attacks)


def standing(play: Play, targets: Ids) -> list[Combatant]:
    return [target for who in targets if (target := play.combatants.get(who)) and target.standing]


def choose(play: Play, c: Combatant, targets: Sequence[Combatant]) -> Combatant | None:
    """Stay with the last opponent, or else go for whoever has the fewest attackers."""
    if len(targets) < 2:
        return targets[0] if targets else None
    if same := next((target for target in targets if target.id == c.engaged), None):
        return same
    crowd = Counter(other.engaged for other in play.standing())
    return min(targets, key=lambda target: crowd[target.id])


def nth(c: Combatant) -> str | None:
    """The reason for a later attack."""
    return f"{ordinal(c.attacks + 1)} attack" if c.attacks else None


def spend(play: Play, c: Combatant) -> None:
    play.update(c, attacks=play[c.id].attacks + 1, attacked_in=play.clock.slot, called=False)


def make(
    play: Play,
    c: Combatant,
    attack: Attack,
    target: Combatant | None,
    reason: str | None = None,
    *,
    bonus: int = 0,
    lands: tuple[int, int] | None = None,
) -> None:
    """Strike or shoot once. A missile lands at `lands`, or at once."""
    c = play.reveal(c)
    at = target.id if target else None
    seen = attack.but(targets=(), at=None, modifier=None) if attack.targets or attack.at or attack.modifier else attack
    if c.engaged != at or c.last_attack != seen:
        play.update(c, engaged=at, last_attack=seen)
    if isinstance(attack, Missile):
        play.tell(Kind.MISSILE_FIRED, c, weapon=attack.weapon, reason=reason, **_aim(play, target))
        flight = Flight(by=c.id, at=at, weapon=attack.weapon, lands=lands or (0, 0))
        if lands:
            play.flights += (flight,)
        else:
            land(play, flight)
        return
    for place in range(in_round(c.figures.attacks, 0, _round_number(play)) if _is_routine(play, c, attack) else 1):
        _blow(play, Kind.MELEE, c, target, attack.weapon, reason, place=place, bonus=bonus)


def land(play: Play, flight: Flight) -> None:
    target = None if flight.at is None else play.combatants.get(flight.at)
    reason = "the target moved while it flew: the GM rules on it" if flight.target_moved else None
    if target and not target.standing:
        reason = "the target is already out of the fight"
    _blow(play, Kind.MISSILE_LANDS, play[flight.by], target, flight.weapon, reason, doubtful=flight.target_moved)


def armour_class(play: Play, target: Combatant) -> int | None:
    exposure = play.system.exposure(play, target)
    ac = target.figures.armour_class(exposure.loses)
    return None if ac is None else ac + exposure.ac_penalty


def _aim(play: Play, target: Combatant | None) -> dict[str, Any]:
    if target is None:
        return {}
    secrets = (("ac",) if target.owner is None else ()) + (("target", "loses") if target.hidden else ())
    loses = play.system.exposure(play, target).loses
    return {"target": target.name, "loses": loses, "ac": armour_class(play, target), "for_gm": secrets or None}


def _blow(
    play: Play,
    kind: Kind,
    c: Combatant,
    target: Combatant | None,
    weapon: str | None,
    reason: str | None,
    *,
    place: int = 0,
    bonus: int = 0,
    doubtful: bool = False,
) -> None:
    aim = _aim(play, target)
    play.tell(kind, c, weapon=weapon, reason=reason, **aim)
    if play.looking_ahead:
        return
    bonus += play.system.exposure(play, target).to_hit if target else 0
    blow = Blow(
        by=c.id,
        at=target.id if target else None,
        weapon=weapon,
        when=play.clock[:2],
        place=place + c.attacks if kind is Kind.MELEE else 0,
        ac=aim.get("ac"),
        bonus=bonus,
        doubtful=doubtful,
    )
    play.blows += (blow,)
