"""When attacks come: spacing, surprise and vermin."""

from rules.clock import SEGMENTS
from rules.combatant import Combatant
from rules.encounter import Strike
from rules.orders import Attack, Melee
from rules.play import Play
from rules.systems.segments import initiative
from rules.systems.shared import attacks, charges, movement
from rules.words import ordinal

SURPRISE = "a whole round's attacks on the surprised"


def attack_gap(attacks_per_round: int) -> int:
    """Segments that must pass between one attack and the next."""
    return 3 if attacks_per_round == 2 else 2


def vermin_gap(attacks_per_round: int) -> int:
    return 2 if attacks_per_round <= 5 else 1


def vermin_attacks_in(segment: int, attacks_per_round: int) -> int:
    """Above ten, the surplus is added one to a segment, from the first."""
    return max(1, attacks_per_round // SEGMENTS + (segment <= attacks_per_round % SEGMENTS))


def ready(play: Play, c: Combatant, attack: Attack) -> bool:
    """Whether initiative, the round's allowance and spacing all permit this attack now."""
    if not initiative.reached(play, c, attack) or not attacks.left(play, c, attack):
        return False
    if c.attacked_in is None:
        return True
    gap = vermin_gap if initiative.against_vermin(attack) else attack_gap
    return play.clock.slot >= c.attacked_in + gap(attacks.allowed(play, c, attack))


def can_act(play: Play, c: Combatant) -> bool:
    if c.casting or c.holding or c.spent or c.busy_until:
        return False
    return ready(play, c, c.usual_attack) if c.attacks else initiative.reached(play, c)


def attack_if_ready(play: Play, c: Combatant, attack: Attack, lands: tuple[int, int] | None = None) -> None:
    if c.casting or c.holding or not movement.due(play, attack):
        return
    named = attacks.standing(play, attack.targets)
    surprised = [target for target in named if play.is_surprised(target)]
    if not play.round:
        if surprised or not named:
            _whole_round(play, c, attack, attacks.choose(play, c, surprised), lands)
        return
    if surprised and (target := attacks.choose(play, c, named)):
        c = play.update(c, engaged=target.id)  # so that a group spreads evenly, even where some must wait
        if play.is_surprised(target):
            _whole_round(play, c, attack, target, lands)
            return
    if ready(play, c, attack):
        target, number = attacks.choose(play, c, named), 1
        if initiative.against_vermin(attack):
            number = vermin_attacks_in(play.clock.slot, attacks.allowed(play, c, attack))
        for _ in range(min(number, attacks.left(play, c, attack))):
            attacks.make(play, c, attack, target, _reason(play, play[c.id], attack), lands=lands)
            attacks.spend(play, c)


def _whole_round(
    play: Play, c: Combatant, attack: Attack, target: Combatant | None, lands: tuple[int, int] | None = None
) -> None:
    """Attacks on the surprised ignore initiative, and leave round 1's own attacks unspent."""
    number = attacks.left(play, c, attack) if not play.round else 0 if c.spent else attacks.allowed(play, c, attack)
    for _ in range(number):
        attacks.make(play, c, attack, target, SURPRISE if number > 1 or play.round else None, lands=lands)
        if not play.round:
            attacks.spend(play, c)


def _reason(play: Play, c: Combatant, attack: Attack) -> str | None:
    if initiative.against_vermin(attack):
        return "against vermin"
    if c.attacked_in is None:
        return None
    return f"{attacks.nth(c)}, {play.clock.slot - c.attacked_in} after the {ordinal(c.attacks)}"


def melee(play: Play) -> None:
    charging = charges.strike_first(play, _strike) if play.strikes else set()
    for c in play.active():
        if isinstance(intent := c.intent, Melee) and c.id not in charging and not movement.keeps_from_melee(c):
            attack_if_ready(play, c, intent)


def shorter_weapons(play: Play) -> None:
    charges.strike_second(play, _strike)


def _strike(play: Play, c: Combatant, blade: Melee, target: Combatant, strike: Strike, reason: str) -> None:
    """Both strikes of a charge ignore initiative and spacing, and each spends an attack."""
    if play.is_surprised(target):
        _whole_round(play, c, blade, target)
    else:
        attacks.make(play, c, blade, target, reason)
        attacks.spend(play, c)
