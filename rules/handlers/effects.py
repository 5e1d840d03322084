"""Starting and ending effects by hand."""

from rules.clock import SEGMENTS
from rules.commands import AddEffect, EndEffect
from rules.encounter import Effect
from rules.errors import Refusal
from rules.mechanics import effects
from rules.play import Play
from rules.words import counted, fold, tidy


def add(play: Play, command: AddEffect) -> None:
    name = tidy(command.name, "An effect's name")
    affected = play.find(command.who)
    if command.does and not affected:
        raise Refusal(f"Say who it {command.does}, with the option who.")
    ticks = {"segment": 1, "round": SEGMENTS, "turn": play.system.turn_ticks}
    ends = play.ticks_begun + command.length * ticks[command.unit]
    effect = Effect(name=name, who=tuple(c.id for c in affected), ends=ends, does=command.does, by=command.player)
    effects.start(play, effect, f"for {counted(command.length, command.unit)}")


def end(play: Play, command: EndEffect) -> None:
    ending, named = [], set(command.who or ())
    for effect in play.effects:
        freed = effect.who if command.who is None else tuple(who for who in effect.who if who in named)
        if fold(effect.name) == fold(command.name) and (freed or command.who is None):
            ending.append((effect, freed))
    if not ending:
        raise Refusal("Nobody named is under that effect. See /status for those that are running.")
    effects.end(play, ending, "ends")
