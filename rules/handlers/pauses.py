"""The three reasons to stop inside a slot."""

from collections.abc import Callable, Sequence

from rules.commands import Stride
from rules.encounter import Blow, Pause
from rules.events import BOOKKEEPING, Event, Kind
from rules.handlers import harm
from rules.orders import Loose
from rules.play import Play

_PROVOKING = (Kind.MISSILE_FIRED, Kind.SPELL_STARTED, Kind.MOVED)
_CANNOT_BE_CANCELLED = {*BOOKKEEPING, Kind.MISSILE_LANDS, Kind.EFFECT_ENDED, Kind.HOLD_ENDED, Kind.SPELL_HELD}


def call_up(play: Play, by: Stride) -> Pause | None:
    """Tell those who have just become able to act, and wait for any who have no order."""
    if play.looking_ahead:
        return None
    awaited = []
    for c in play.system.able(play):
        if not c.called:
            play.update(c, called=True)
            if c.owner is not None:
                play.tell(Kind.UP, c, slot=play.slot)
            if not c.declared:
                awaited.append(c.id)
    return Pause(awaited=tuple(awaited)) if awaited and by in ("stop", "round") else None


def after_beat(
    play: Play, by: Stride, events: Sequence[Event], blows: Sequence[Blow], rest_of_slot: Callable[[Play], Play]
) -> Pause | None:
    awaited = _holders_provoked(play, events)
    unsettled = [blow for blow in blows if not blow.settled]
    ruling = harm.awaits_concentration(play) or (
        by == "stop" and bool(unsettled) and _could_cancel(play, unsettled, rest_of_slot(play).events)
    )
    return Pause(awaited=awaited, ruling=ruling) if awaited or ruling else None


def _holders_provoked(play: Play, events: Sequence[Event]) -> tuple[int, ...]:
    holders = [c for c in play.combatants.values() if c.holding and not isinstance(c.order, Loose)]
    if not holders:
        return ()
    seen = {event.who_id for event in events if event.kind in _PROVOKING and not event.hidden}
    sides = {c.side for c in play.combatants.values() if c.id in seen}
    provoked = [c for c in holders if sides - {c.side}]
    for c in provoked:
        play.tell(Kind.UP, c, slot=play.slot)
    return tuple(c.id for c in provoked)


def _could_cancel(play: Play, blows: Sequence[Blow], later: Sequence[Event]) -> bool:
    """Whether someone just attacked has something still to come. An unaimed attack might be at any enemy."""
    still_to_act = {event.who_id for event in later if event.kind not in _CANNOT_BE_CANCELLED}
    aimed_at = {blow.at for blow in blows}
    unaimed = {play[blow.by].side for blow in blows if blow.at is None}
    return any(c.id in still_to_act and (c.id in aimed_at or unaimed - {c.side}) for c in play.standing())
