"""Next: playing slots, and knowing when to stop."""

from rules.clock import Moment
from rules.combatant import NEW_ROUND, Combatant
from rules.commands import Next, RollInitiative, Stride
from rules.encounter import Phase
from rules.events import BOOKKEEPING, Kind
from rules.handlers import attack_rolls, giving, initiative, pauses
from rules.handlers.harm import awaits_concentration, pass_unanswered_checks
from rules.mechanics import effects, harm
from rules.orders import Action
from rules.play import Play


def advance(play: Play, command: Next) -> None:
    if play.phase is Phase.ROLLING:
        initiative.roll(play, RollInitiative())
        return
    pass_unanswered_checks(play)
    began_in, earlier_blows = play.clock[:2], len(play.blows)
    play.pause = None
    while play.round == began_in[0]:
        told = len(play.events)
        play_slot(play, command.by)
        if play.pause or _should_stop(play, command.by, told):
            break
    if play.clock[:2] != began_in:
        play.blows = play.blows[earlier_blows:]
    _roll_at_once(play)


def resume(play: Play) -> None:
    """Everyone awaited has answered, so the slot plays on to its end or another pause."""
    play.pause = None
    play_slot(play, "stop")
    _roll_at_once(play)


def _should_stop(play: Play, by: Stride, told: int) -> bool:
    kinds = {event.kind for event in play.events[told:] if not event.hidden} - BOOKKEEPING
    if by == "round":
        won = Kind.DOWN in kinds and len({c.side for c in play.standing()}) < 2
        return won or Kind.SPELL_CAST in kinds or awaits_concentration(play)
    return by != "stop" or bool(kinds)


def _roll_at_once(play: Play) -> None:
    if play.phase is Phase.ROLLING and play.options.roll_at_once and not play.system.declares_first:
        initiative.roll(play, RollInitiative())


def play_slot(play: Play, by: Stride) -> None:
    """Play the open slot, or else the next one, until it ends or `by` stops it."""
    if play.beat is None and not _open_slot(play):
        close_round(play)
        return
    if play.beat == 0:
        play.pause = pauses.call_up(play, by)
    while play.beat is not None and play.pause is None:
        step, told, blows = play.clock.step, len(play.events), len(play.blows)
        _play_beat(play, play.beat)
        if play.beat is None:
            _close_slot(play)
        elif by == "step" and play.clock.step != step:
            return
        elif by in ("stop", "round") and len(play.events) > told:
            play.pause = pauses.after_beat(play, by, play.events[told:], play.blows[blows:], _rest_of_slot)


def _open_slot(play: Play) -> bool:
    slot = play.system.next_slot(play)
    if slot:
        play.slot, play.beat = slot, 0
        play.clock = Moment(play.clock.round, play.clock.slot + 1, 0)
        play.tell(Kind.SLOT_OPENED, slot=slot)
    return slot is not None


def _play_beat(play: Play, index: int) -> None:
    beats = play.system.beats
    step = beats[index].step
    play.now = now = Moment(play.clock.round, play.clock.slot, step)
    beats[index].run(play)
    if play.options.auto_attacks and not play.looking_ahead:
        attack_rolls.roll_unasked(play)
    index += 1
    while index < len(beats) and (needed := beats[index].only_if) and not needed(play):
        index += 1
    play.beat = index if index < len(beats) else None
    if play.beat is None or beats[index].step != step:
        play.clock = now
    if play.beat is None:
        effects.run_out(play)
    play.now = None


def _rest_of_slot(play: Play) -> Play:
    ahead = play.fork()
    while ahead.beat is not None:
        _play_beat(ahead, ahead.beat)
    return ahead


def _close_slot(play: Play) -> None:
    if play.in_surprise and not play.system.time.in_turns:
        # Each standalone segment allows what a round does.
        for c in play.standing():
            if c.attacks or c.spent:
                play.update(c, attacks=0, attacked_in=None, spent=False)
    if not play.looking_ahead and play.system.next_slot(play) is None:
        close_round(play)


def close_round(play: Play) -> None:
    length = play.round_length
    play.turn_to(Phase.ROLLING)
    play.count, play.elapsed = None, play.elapsed + length
    effects.run_out(play)
    if play.clock.round:
        harm.bleed(play)
    if length:
        play.tell(Kind.ROUND_ENDED)
    for c in play.combatants.values():
        play.update(c, **NEW_ROUND | _without_past_at(c, length))
    giving.give_queued(play)
    initiative.grant_without_rolls(play)


def _without_past_at(c: Combatant, length: int) -> dict[str, object]:
    """An order's `at` is about the round in which it was given. One too late for surprise is about round 1."""
    changes: dict[str, object] = {}
    if isinstance(c.order, Action) and c.order.at and c.order.at <= length:
        changes["order"] = c.order.but(at=None)
    if c.moving and c.moving.order.at and c.moving.order.at <= length:
        changes["moving"] = c.moving.but(order=c.moving.order.but(at=None))
    return changes
