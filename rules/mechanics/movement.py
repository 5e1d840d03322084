"""Moving, and the actions that the rules have no name for."""

from rules.combatant import Combatant, Moving
from rules.events import Kind, aimed_at
from rules.mechanics import attacks
from rules.orders import Action, Melee, Move, Other
from rules.play import Play

HOLDERS_STRIDE = 1.5  # a caster who holds a spell moves 3 feet in two segments


def due(play: Play, action: Action) -> bool:
    return action.at is None or action.at <= play.clock.slot


def pending(c: Combatant) -> Moving | None:
    """Their move or, for a foe that means to melee, the walk that closes its distance."""
    if c.moving is None and c.distance and c.figures.move and isinstance(c.intent, Melee):
        return Moving(order=Move(feet=c.distance))
    return c.moving


def keeps_from_melee(c: Combatant) -> bool:
    """Melee waits for a move that has begun, and for the move that is to bring it about."""
    moving = pending(c)
    return moving is not None and (moving.left is not None or moving.charge or c.moving is None)


def advance(play: Play, c: Combatant, moving: Moving) -> tuple[bool, Combatant | None]:
    """Move for one slot. Say whether the move is over, and whom it is toward."""
    move = moving.order
    target = attacks.choose(play, c, attacks.standing(play, move.targets))
    if move.pace.fast:
        c = play.reveal(c)
    stride = HOLDERS_STRIDE if c.casting else play.system.stride(c) * move.pace.speed * 2.0**c.tempo
    left = round((moving.left if moving.left is not None else move.feet or 0) - stride, 3)
    arrived = left <= 0
    toward = aimed_at([target] if target and not target.hidden else [])
    play.tell(Kind.MOVED, c, pace=move.pace, **toward)
    if arrived:
        play.tell(Kind.ARRIVED, c, pace=move.pace, **toward)
    tick = max(play.tick, play.elapsed + 1)  # a move before the first count is this round's too
    play.update(
        c,
        moving=None if arrived else moving.but(left=left),
        moved=(tick, move.pace),
        distance=None,
        engaged=target.id if target else None,
    )
    if not play[c.id].declared:
        play.update(c, called=False, locked=False)  # they have arrived with no order, and are asked for one
    play.flights = tuple(f.but(target_moved=True) if f.at == c.id else f for f in play.flights)
    return arrived, target


def work(play: Play, c: Combatant, other: Other, done: bool) -> None:
    """Spend this slot on something else. The table hears when it begins and when it is done."""
    first = c.busy_until is None
    if first or done:
        reason = None if first and done else "done" if done else "begins"
        play.tell(Kind.OTHER, play.reveal(c), text=other.text, reason=reason)
    if done:
        play.update(c, order=None, busy_until=None)
    elif first:
        play.update(c, busy_until=play.tick + (other.time or 1) - 1)


def work_for_a_segment(play: Play, c: Combatant, other: Other) -> None:
    work(play, c, other, done=(other.time or 1) == 1 if c.busy_until is None else c.busy_until <= play.tick)
