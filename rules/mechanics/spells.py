"""A spell's start, and its one end."""

from rules.combatant import Casting, Combatant
from rules.events import Kind, aimed_at
from rules.orders import Cast
from rules.play import Play

SECRET = ("spell", "target")


def start(play: Play, c: Combatant, cast: Cast, ends: int) -> Combatant:
    casting = Casting(spell=cast.spell, time=cast.time or 1, ends=ends, targets=cast.targets)
    c = play.update(play.reveal(c), order=None, casting=casting, spent=True)
    play.tell(Kind.SPELL_STARTED, c, spell=cast.spell, for_owner=SECRET)
    return c


def finish(play: Play, c: Combatant, casting: Casting, reason: str | None = None) -> None:
    seen = [t for who in casting.targets if (t := play.combatants.get(who)) and not t.hidden]
    play.tell(Kind.SPELL_CAST, c, spell=casting.spell, reason=reason, **aimed_at(seen))
    play.update(c, casting=None, cast_in=play.clock[:2])


def lose(play: Play, c: Combatant, reason: str) -> None:
    if casting := play[c.id].casting:
        play.tell(Kind.SPELL_LOST, c, spell=casting.spell, reason=reason, for_owner=SECRET)
        play.update(c, casting=None)


def end_hold(play: Play, c: Combatant, reason: str) -> None:
    if play[c.id].holding:
        play.tell(Kind.HOLD_ENDED, c, reason=reason)
        play.update(c, holding=None, called=False)
