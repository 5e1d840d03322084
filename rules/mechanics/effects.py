"""Things that last a while."""

from collections.abc import Iterable

from rules import limits
from rules.encounter import Effect
from rules.errors import Refusal
from rules.events import Kind
from rules.mechanics import harm
from rules.play import Play


def start(play: Play, effect: Effect, reason: str) -> None:
    if len(play.effects) >= limits.EFFECTS:
        raise Refusal(f"A fight holds at most {limits.EFFECTS} effects. Use /effect end on one first.")
    play.effects += (effect,)
    _tell(play, Kind.EFFECT_STARTED, effect, effect.who, reason)
    _modify(play, effect.who)


def end(play: Play, effect: Effect, freed: tuple[int, ...], reason: str) -> None:
    """For some of those under it, or for all."""
    still = tuple(who for who in effect.who if who not in freed)
    others = tuple(other for other in play.effects if other is not effect)
    play.effects = (*others, effect.but(who=still)) if still else others
    _tell(play, Kind.EFFECT_ENDED, effect, (who for who in freed if _stands(play, who)), reason)
    _modify(play, freed)


def run_out(play: Play) -> None:
    for effect in play.effects:
        if effect.ends <= play.tick:
            end(play, effect, effect.who, "runs out")


def _stands(play: Play, who: int) -> bool:
    return who in play.combatants and play[who].standing


def _tell(play: Play, kind: Kind, effect: Effect, who: Iterable[int], reason: str) -> None:
    for c in [play[each] for each in who] if effect.who else [None]:
        play.tell(kind, c, text=effect.name, reason=reason)


def _modify(play: Play, who: Iterable[int]) -> None:
    """Note on each combatant what all the effects on them come to, since the rules ask at every step."""
    for c in (play[each] for each in who if each in play.combatants):
        under = [effect.modifiers for effect in play.effects if c.id in effect.who]
        stopped = any(each.stopped for each in under)
        if stopped and not c.stopped:
            harm.interrupt(play, c, "its caster is stopped")
        tempo = any(each.hasted for each in under) - any(each.slowed for each in under)
        play.update(c, stopped=stopped, tempo=tempo)
