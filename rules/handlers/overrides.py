"""The GM sets a result or a figure by hand, and the log says so."""

from rules.clock import SEGMENTS
from rules.combatant import Combatant, Initiative
from rules.commands import Set
from rules.encounter import Phase
from rules.errors import Refusal
from rules.events import Kind
from rules.handlers import harm, initiative, surprise
from rules.play import Play

BY_HAND = "set by the GM"


def set_by_hand(play: Play, command: Set) -> None:
    if command == Set(who=command.who):
        raise Refusal("Say what to set as well, such as initiative, hp or hidden.")
    for c in play.find(command.who):
        if command.hidden:
            _hide(play, c)
        elif command.hidden is not None:
            play.reveal(c)
        if command.figures or command.wounds is not None:
            _set_figures(play, play[c.id], command)
        if command.surprised is not None:
            _set_surprise(play, play[c.id], command.surprised)
        if command.initiative is not None:
            _set_initiative(play, play[c.id], command.initiative)
    before_round_one = play.clock.round == play.clock.slot == 0 and not any(c.rolled for c in play.standing())
    if command.surprised is not None and (play.phase is Phase.SURPRISE or before_round_one):
        surprise.stand_alone(play)


def _hide(play: Play, c: Combatant) -> None:
    if c.owner is not None:
        raise Refusal("Only the GM's own combatants can be hidden. For an unseen character, add an /effect.")
    play.tell(Kind.SET, play.update(c, hidden=True), text="hidden")


def _set_figures(play: Play, c: Combatant, command: Set) -> None:
    c = play.update(c, figures=c.figures.changed(**command.figures))
    changes = command.figures | ({} if command.wounds is None else {"wounds": command.wounds})
    text = ", ".join(f"{name} {value}" for name, value in changes.items())
    play.tell(Kind.SET, c, text=text, hidden=c.owner is None or None)
    if "weapon" in changes and c.repertoire:
        play.update(c, repertoire=c.repertoire.but(melee=None, missile=None))
    if "hp" in changes or "wounds" in changes:
        harm.set_wounds(play, c, command.wounds or 0)


def _set_surprise(play: Play, c: Combatant, segments: int) -> None:
    """Before round 1 this replaces the roll. Later, it runs from now."""
    if "surprise" in play.system.lacks:
        raise Refusal(play.system.lacks["surprise"])
    opening = not play.clock.round
    if segments and not play.system.segmented:
        segments, start = SEGMENTS, play.elapsed
    else:
        start = 0 if opening or not segments else play.ticks_begun
    play.tell(Kind.SURPRISE, play.update(c, surprised=start + segments), segments=segments, working=BY_HAND)
    if start + segments > play.ticks_begun:
        harm.interrupt(play, c, "its caster is surprised")


def _set_initiative(play: Play, c: Combatant, value: int) -> None:
    if play.phase is Phase.SURPRISE:
        raise Refusal("There is no initiative during surprise. Press Next until round 1, then set it.")
    if play.system.segmented and not 1 <= value <= SEGMENTS:
        raise Refusal(f"Initiative is a segment. Give one from 1 to {SEGMENTS}.")
    rival = c.initiative.rival if c.initiative else None
    c = play.update(c, called=c.called and play.system.segmented and value <= play.clock.slot)
    initiative.grant(play, c, Initiative(value=value, working=BY_HAND, overruled=True, rival=rival))
