"""Things that last a while."""

from collections import Counter
from collections.abc import Collection, Sequence

from rules import limits
from rules.encounter import Effect, Modifiers
from rules.errors import Refusal
from rules.events import Kind
from rules.mechanics import harm
from rules.play import Play


def start(play: Play, effect: Effect, reason: str) -> None:
    if len(play.effects) >= limits.EFFECTS:
        raise Refusal(f"A fight holds at most {limits.EFFECTS} effects. Use /effect end on one first.")
    play.effects += (effect,)
    for who in effect.who or (None,):
        play.tell(Kind.EFFECT_STARTED, None if who is None else play[who], text=effect.name, reason=reason)
    _modify(play, effect.who)


def end(play: Play, ending: Sequence[tuple[Effect, Collection[int]]], reason: str) -> None:
    """Each effect, for some of those under it or for all."""
    freed = {id(effect): set(who) for effect, who in ending}
    running = []
    for effect in play.effects:
        if id(effect) not in freed:
            running.append(effect)
        elif still := tuple(who for who in effect.who if who not in freed[id(effect)]):
            running.append(effect.but(who=still))
    play.effects = tuple(running)
    _tell_ends(play, ending, reason)
    _modify(play, set().union(*freed.values()))


def run_out(play: Play) -> None:
    if over := [(effect, effect.who) for effect in play.effects if effect.ends <= play.tick]:
        end(play, over, "runs out")


def _tell_ends(play: Play, ending: Sequence[tuple[Effect, Collection[int]]], reason: str) -> None:
    standing = {c.id for c in play.standing()}
    told: list[tuple[str, int | None]] = [(effect.name, None) for effect, _ in ending if not effect.who]
    told += [(effect.name, who) for effect, freed in ending for who in freed if who in standing]
    if len(told) > limits.EVENTS_AT_ONCE:
        each = Counter(who for _, who in told)
        told = [(name, who) for name, who in told if who is None or each[who] == 1]
        told += [(f"each of {number} effects", who) for who, number in each.items() if who is not None and number > 1]
    for name, who in told:
        play.tell(Kind.EFFECT_ENDED, None if who is None else play[who], text=name, reason=reason)


def _modify(play: Play, changed: Collection[int]) -> None:
    """Note on each combatant what all the effects on them come to, since the rules ask at every step."""
    under: dict[int, set[Modifiers]] = {who: set() for who in play.combatants if who in changed}
    for effect in play.effects:
        modifiers = effect.modifiers
        for who in under.keys() & effect.who:
            under[who].add(modifiers)
    for who, each in under.items():
        c, stopped = play[who], any(modifiers.stopped for modifiers in each)
        if stopped and not c.stopped:
            harm.interrupt(play, c, "its caster is stopped")
        tempo = any(modifiers.hasted for modifiers in each) - any(modifiers.slowed for modifiers in each)
        play.update(c, stopped=stopped, tempo=tempo)
