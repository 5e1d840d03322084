"""The one gate for secrets: copies of a fight and its events with them taken out."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.combatant import Casting, Combatant
from rules.encounter import Encounter
from rules.events import Event
from rules.figures import Figures
from rules.orders import Wait

NEVER = 10**9
_NO_FIGURES = Figures()
_SOME_ORDER = Wait()
_SOME_SPELL = Casting(spell="", time=1, ends=NEVER)


class Viewer(NamedTuple):
    """Who is looking. The default is the channel as a whole."""

    user: int | None = None
    gm: bool = False


def confidants(encounter: Encounter, viewer: Viewer) -> frozenset[int]:
    """The owners whose orders this viewer may know."""
    if viewer.user is None:
        return frozenset()
    if encounter.options.share_orders:
        party = frozenset(c.owner for c in encounter.combatants if c.owner is not None and not c.gone)
        if viewer.user in party:
            return party
    return frozenset({viewer.user})


def veil(encounter: Encounter, trusted: frozenset[int]) -> Encounter:
    hidden = {c.id for c in encounter.combatants if c.hidden}
    known = {c.id for c in encounter.combatants if c.owner in trusted}
    return encounter.but(
        combatants=tuple(c if c.owner in trusted else _veiled(c) for c in encounter.combatants if not c.hidden),
        flights=tuple(flight for flight in encounter.flights if not {flight.by, flight.at} & hidden),
        blows=tuple(blow.but(ac=None) for blow in encounter.blows if not {blow.by, blow.at} & hidden),
        effects=tuple(
            effect.but(who=seen)
            for effect in encounter.effects
            if (seen := tuple(who for who in effect.who if who not in hidden)) or not effect.who
        ),
        strikes=tuple(strike for strike in encounter.strikes if strike.by in known and strike.at not in hidden),
        morale_checks=(),
        morale_told=0,
    )


def _veiled(c: Combatant) -> Combatant:
    """That a player has an order shows, and that someone is casting, but no more."""
    secrets: dict[str, object] = {"veiled": True, "moving": None, "busy_until": None, "repertoire": None}
    if c.owner is None:
        secrets |= {"order": None, "figures": _NO_FIGURES, "wounds": 0, "distance": None}
    else:
        secrets["order"] = _SOME_ORDER if c.declared else None
    if c.casting:
        secrets["casting"] = _SOME_SPELL.but(shaken=c.casting.shaken, announced=c.casting.announced)
    if c.initiative and c.initiative.secret:
        secrets["initiative"] = c.initiative.but(working="")
        secrets["throw"] = c.throw and c.throw.but(face=0)
    return c.but(**secrets)


def readable(events: Iterable[Event], trusted: frozenset[int]) -> list[Event]:
    """Events as someone who is not a GM may read them."""
    seen = []
    for event in events:
        if not event.hidden:
            unknown = (event.for_gm or ()) + ((event.for_owner or ()) if event.owner not in trusted else ())
            seen.append(event.but(**dict.fromkeys(unknown)) if unknown else event)
    return seen
