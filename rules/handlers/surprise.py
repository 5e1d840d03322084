"""Rolling surprise, and setting aside the time that it wins."""

from rules.combatant import PARTY, Combatant, Throw
from rules.commands import RollSurprise
from rules.encounter import Phase
from rules.errors import Refusal
from rules.events import Kind
from rules.handlers import sequence, throws
from rules.play import Play


def roll(play: Play, command: RollSurprise) -> None:
    system = play.system
    if "surprise" in system.lacks:
        raise Refusal(system.lacks["surprise"])
    if play.freeze().begun:
        raise Refusal("Surprise is rolled once, before initiative. To change someone's, use /set with surprised.")
    typed = throws.typed_faces(play, command.faces, system.surprise_die, system.surprise_by_side)
    dice: dict[throws.Unit, Throw] = {}
    rolls: dict[int, tuple[Throw, str]] = {}
    for c in play.standing():
        unit = throws.unit_of(c, system.surprise_by_side)
        if unit not in dice:
            dice[unit] = throws.throw(play, system.surprise_die, "surprise", unit, typed)
        face, threshold = dice[unit].face, _threshold(play, c, command)
        lost, terms = system.surprise(c, face) if face <= threshold else (0, "")
        play.update(c, surprised=lost)
        if threshold:
            rolls[c.id] = dice[unit], terms
    mutual = system.mutual_surprise_cancels and all(c.surprised for c in play.standing())
    for c in play.standing():
        if c.id not in rolls:
            play.tell(Kind.SURPRISE, c, segments=0, working="ready")
            continue
        throw, terms = rolls[c.id]
        if mutual:
            c, terms = play.update(c, surprised=0), f"{terms}; mutual surprise cancels"
        working, reason = f"rolled {throw.face}{terms}", "typed" if throw.typed else None
        play.tell(Kind.SURPRISE, c, segments=c.surprised, working=working, throw=throw, terms=terms, reason=reason)
    stand_alone(play)


def _threshold(play: Play, c: Combatant, command: RollSurprise) -> int:
    for_side = command.party_on if c.side == PARTY else command.foes_on
    return next(n for n in (for_side, c.figures.surprised_on, play.system.surprised_on) if n is not None)


def stand_alone(play: Play) -> None:
    """Fix the length of round 0. A segment in which everyone is surprised passes by itself."""
    play.turn_to(Phase.SURPRISE)
    play.standalone = max(play.system.standalone(play), play.clock.slot)
    if play.beat is None and not (play.standalone and play.system.next_slot(play)):
        sequence.close_round(play)
    while play.phase is Phase.SURPRISE and play.beat is None and all(c.surprised > play.tick for c in play.standing()):
        sequence.play_slot(play, "segment")
