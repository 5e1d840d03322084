"""B/X, as Old-School Essentials has it: a d6 a side, and each side in turn."""

from rules.books import weapons
from rules.clock import SEGMENTS, Slot
from rules.combatant import Combatant, Initiative, Throw
from rules.errors import Refusal
from rules.mechanics import movement
from rules.mechanics.exposure import Exposure
from rules.orders import Attack, Cast, Charge, Melee, Missile, Move, Order, Pace
from rules.play import Play
from rules.systems.shared import counted, locks
from rules.systems.shared.counted import Count, Counted
from rules.words import working

MOVEMENT, MISSILES, SPELLS, MELEE = range(4)
PHASES = (("movement", "move"), ("missiles", "shoot"), ("spells", "cast"), ("melee", "melee"))
SLOW_WEAPONS = Count((99, 0), Slot("the last count (slow weapons)", "slow"))
RETREAT_TO_HIT = 2


def in_melee(play: Play, c: Combatant) -> bool:
    """With no map, someone is in melee who last traded blows with an opponent still standing."""
    return any(
        (other.engaged == c.id and isinstance(other.last_attack, Melee))
        or (c.engaged == other.id and isinstance(c.last_attack, Melee))
        for other in play.standing()
        if not other.hidden
    )


def _has_moved(play: Play, c: Combatant) -> bool:
    return c.moved is not None and c.moved[0] > play.elapsed


def _is_slow(c: Combatant) -> bool:
    return isinstance(intent := c.intent, Melee | Missile) and not c.casting and weapons.find(intent.weapon).slow


class BX(Counted):
    key = "bx"
    summary = "B/X: a d6 a side; each side moves, shoots, casts and strikes in turn"
    guide = (
        "Before the roll, declare only a spell or a move out of melee. Anything else can wait for your turn.",
        "Each side rolls a d6, and any of its players may roll it. The highest goes first; a tie is simultaneous.",
        "A side's turn runs: movement, missiles, spells, melee. Two-handed weapons and crossbows act last of all.",
        "A caster who is hit, or fails a save, before their turn loses the spell.",
        "A side that rolls 1 or 2 on a d6 is surprised, and loses a round.",
    )
    lacks = {
        "hold": "B/X has no holding. Declare the shot when your side's turn comes, or use /declare wait.",
        "modifier": "B/X has no action modifiers. For a standing bonus, use /join with init.",
        "at": counted.NO_SEGMENTS,
        "vermin": counted.NO_VERMIN,
    }
    before_the_roll = "Declare spells and retreats before the roll"
    locks_orders = times_spells = False
    highest_first = True
    round_seconds = 10

    def initiative(self, play: Play, c: Combatant, throw: Throw) -> Initiative | None:
        if not all(other.rolled for other in play.standing()):
            return None
        value = throw.face + c.figures.init
        rivals = [other for other in play.standing() if other.side != c.side and other.throw]
        tied = any(other.throw and other.throw.face + other.figures.init == value for other in rivals)
        return Initiative(value=value, working=working("", (c.figures.init, "init")), tied=tied)

    def accept(self, play: Play, c: Combatant, order: Order) -> Order:
        locks.refuse_around_spells(c, order)
        if isinstance(order, Move) and isinstance(c.order, Cast):
            raise Refusal(f"{c.name} cannot move and cast in one round. Use /declare drop first.")
        if not isinstance(order, Move | Charge):
            return order
        engaged = in_melee(play, c)
        if engaged and c.rolled:
            raise Refusal("A move out of melee must be declared before the roll. Declare it when this round is over.")
        # There is no running in a fight: a fast pace marks a retreat, and a charge is a move and an attack.
        retreat = engaged and isinstance(order, Move) and order.pace.fast
        return order.but(pace=Pace.RUSH if retreat else Pace.CREEP if order.pace is Pace.CREEP else Pace.WALK)

    def cost(self, order: Order) -> str | None:
        if isinstance(order, Move) and order.pace.fast:
            return "a retreat from melee gives up your attack and your shield, and foes have +2 to hit"
        return "a hit or a failed save before then spoils it" if isinstance(order, Cast) else None

    def open_round(self, play: Play) -> None:
        counted.start_declared_spells(play)

    def rate(self, c: Combatant, attack: Attack) -> str:
        return c.figures.attacks if isinstance(attack, Melee) else "1"

    def stride(self, c: Combatant) -> float:
        """The encounter rate is a third of the base rate, and a retreat is no faster."""
        fast = c.moving is not None and c.moving.order.pace.fast
        return c.figures.move * SEGMENTS / 3 / (Pace.RUSH.speed if fast else 1)

    def count_of(self, play: Play, c: Combatant, value: int) -> Count:
        phase = self._phase(play, c)
        if phase != MOVEMENT and _is_slow(c):
            return SLOW_WEAPONS
        if c.initiative and c.initiative.tied:
            return Count((-value, 0), Slot(f"count {value} (a tie)", "tie"))
        name, column = PHASES[phase]
        return Count(
            (-value, phase), Slot(f"the free round ({name})" if play.in_surprise else f"count {value} ({name})", column)
        )

    def _phase(self, play: Play, c: Combatant) -> int:
        intent = c.intent
        if c.casting or isinstance(intent, Cast):
            return SPELLS
        if not _has_moved(play, c) and (intent is None or movement.pending(c)):
            return MOVEMENT
        return MISSILES if isinstance(intent, Missile) else MELEE

    def take_turn(self, play: Play, c: Combatant) -> None:
        moving = movement.pending(c) if self._phase(play, c) == MOVEMENT else None
        if moving:
            movement.advance(play, c, moving)
            tied = c.initiative is not None and c.initiative.tied
            if moving.order.pace.fast:
                play.update(c, spent=True)
            if moving.order.pace.fast or _is_slow(c) or not tied:
                return
        counted.act(play, c)

    def exposure(self, play: Play, c: Combatant) -> Exposure:
        # A declared retreat exposes its maker for the whole round, even before their turn.
        retreats = (c.moving and c.moving.order.pace.fast) or (c.moved and _has_moved(play, c) and c.moved[1].fast)
        return Exposure(("shield",), to_hit=RETREAT_TO_HIT) if retreats else Exposure()
