"""Things that last a while."""

from collections.abc import Iterable

from rules import limits
from rules.clock import SEGMENTS
from rules.commands import AddEffect, EndEffect
from rules.encounter import Effect
from rules.errors import Refusal
from rules.events import Kind
from rules.handlers import harm
from rules.play import Play
from rules.words import counted, fold, tidy

TURN_SECONDS = 600


def add(play: Play, command: AddEffect) -> None:
    name = tidy(command.name, "An effect's name")
    affected = play.find(command.who)
    if command.does and not affected:
        raise Refusal(f"Say who it {command.does}, with the option who.")
    if len(play.effects) >= limits.EFFECTS:
        raise Refusal(f"A fight holds at most {limits.EFFECTS} effects. Use /effect end on one first.")
    ticks = {"segment": 1, "round": SEGMENTS, "turn": SEGMENTS * TURN_SECONDS // play.system.round_seconds}
    ends = play.ticks_begun + command.length * ticks[command.unit]
    effect = Effect(name=name, who=tuple(c.id for c in affected), ends=ends, does=command.does)
    play.effects += (effect,)
    _announce(play, Kind.EFFECT_STARTED, effect, effect.who, f"for {counted(command.length, command.unit)}")


def end(play: Play, command: EndEffect) -> None:
    ended = False
    for effect in play.effects:
        freed = effect.who if command.who is None else tuple(who for who in effect.who if who in command.who)
        if fold(effect.name) == fold(command.name) and (freed or command.who is None):
            still = tuple(who for who in effect.who if who not in freed)
            others = tuple(other for other in play.effects if other is not effect)
            play.effects = (*others, effect.but(who=still)) if still else others
            _announce(play, Kind.EFFECT_ENDED, effect, freed, "ends")
            ended = True
    if not ended:
        raise Refusal("Nobody named is under that effect. See /status for those that are running.")


def run_out(play: Play) -> None:
    over = [effect for effect in play.effects if effect.ends <= play.tick]
    if over:
        play.effects = tuple(effect for effect in play.effects if effect.ends > play.tick)
        for effect in over:
            _announce(play, Kind.EFFECT_ENDED, effect, effect.who, "runs out")


def _announce(play: Play, kind: Kind, effect: Effect, who: Iterable[int], reason: str) -> None:
    if not effect.who:
        play.tell(kind, text=effect.name, reason=reason)
    for c in (play[each] for each in who if each in play.combatants):
        if c.standing or kind is Kind.EFFECT_STARTED:
            play.tell(kind, c, text=effect.name, reason=reason)
        doing = {other.does for other in play.effects if c.id in other.who}
        if "stops" in doing and not c.stopped:
            harm.interrupt(play, c, "its caster is stopped")
        play.update(c, stopped="stops" in doing, tempo=("hastes" in doing) - ("slows" in doing))
