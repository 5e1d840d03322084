"""Hits, falls and healing."""

from rules.combatant import DEAD_AT, Combatant
from rules.commands import Concentrate, Down, Heal, Hit
from rules.errors import Refusal
from rules.events import Kind
from rules.mechanics import attacks, spells
from rules.orders import Loose, Melee, Missile
from rules.play import Play

_FIGURES = ("damage", "hp")


def hit(play: Play, command: Hit) -> None:
    targets = play.find(command.targets)
    if set(command.saved) - set(command.targets):
        raise Refusal("Everyone in saved must be in target too. Add them to target, or leave them out.")
    if command.concentration and play.options.disruption != "concentration":
        raise Refusal("At this table every hit spoils a spell. To allow a check, use /table disruption:concentration.")
    if command.player is not None:
        _refuse_others_hits(play, command, targets)
    for c in targets:
        saved = c.id in command.saved
        damage = command.damage // 2 if saved and command.damage else command.damage
        wound(play, c, damage, saved=saved)
    if command.concentration:
        shaken = tuple(c.id for c in targets if (casting := play[c.id].casting) and casting.shaken)
        if shaken:
            concentrate(play, Concentrate(who=shaken, passed=command.concentration == "pass"))


def _refuse_others_hits(play: Play, command: Hit, targets: list[Combatant]) -> None:
    if command.concentration:
        raise Refusal("The GM says whether a caster keeps their concentration. Record the hit without it.")
    own = [blow for blow in play.blows if play[blow.by].owner == command.player]
    spells_cast = [c for c in play.combatants.values() if c.owner == command.player and c.cast_in == play.clock[:2]]
    for c in targets:
        attacked = any(blow.at == c.id or (blow.at is None and play[blow.by].side != c.side) for blow in own)
        if c.owner != command.player and not attacked and not spells_cast:
            raise Refusal(f"You have not attacked {c.name} in this segment. Ask the GM to record that hit.")


def wound(play: Play, c: Combatant, damage: int | None, *, saved: bool = False) -> None:
    c = play[c.id]
    c = _with_wounds(play, c, c.wounds + (damage or 0))
    c = play.update(c, hurt=c.hurt or damage != 0)
    _tell_health(play, Kind.HIT, c, damage=damage, reason="saved" if saved else None)
    if c.casting and play.system.disrupts(damage, saved) and not (c.hp is not None and c.hp <= 0):
        if play.options.disruption == "concentration":
            play.update(c, casting=c.casting.but(shaken=True))
        else:
            spells.lose(play, c, "disrupted by a hit")
    _fall_if_spent(play, c)


def set_wounds(play: Play, c: Combatant, wounds: int) -> None:
    c = _with_wounds(play, c, wounds)
    if c.down and (c.hp or 0) > 0:
        heal(play, Heal(targets=(c.id,), hp=0))
    _fall_if_spent(play, play.update(c, hurt=c.wounds > 0))


def _can_be_dying(play: Play, c: Combatant) -> bool:
    return play.options.dying and c.owner is not None


def _with_wounds(play: Play, c: Combatant, wounds: int) -> Combatant:
    if c.figures.hp is None:
        return play.update(c, wounds=0)
    return play.update(c, wounds=max(0, min(wounds, c.figures.hp - (DEAD_AT if _can_be_dying(play, c) else 0))))


def _fall_if_spent(play: Play, c: Combatant) -> None:
    if c.hp is not None and c.hp <= 0:
        c = play.update(c, bleeding=_can_be_dying(play, c) and c.hp > DEAD_AT)
        _fall(play, c)


def _tell_health(play: Play, kind: Kind, c: Combatant, **fields: object) -> None:
    play.tell(kind, c, hp=c.hp, condition=c.condition, for_gm=_FIGURES if c.owner is None else None, **fields)


def down(play: Play, command: Down) -> None:
    targets = play.find(command.targets)
    if all(c.down for c in targets):
        raise Refusal("Everyone named is already down. To bring someone back, use /heal.")
    for c in targets:
        _fall(play, c)


def _fall(play: Play, c: Combatant) -> None:
    if not c.down:
        play.tell(Kind.DOWN, c, condition=c.but(down=True).condition)
        take_out(play, c, down=True)


def take_out(play: Play, c: Combatant, **how: bool) -> None:
    """Someone down or removed loses all that they had planned, and those aiming at them move on."""
    interrupt(play, c, "its caster is out of the fight")
    play.update(c, order=None, engaged=None, **how)
    for other in play.standing():
        order = other.order
        if not isinstance(order, Melee | Missile | Loose) or c.id not in order.targets:
            continue
        if attacks.standing(play, order.targets):
            continue
        moving = None if other.moving and other.moving.charge and other.moving.left is None else other.moving
        if other.owner is None:
            play.update(other, order=order.but(targets=()), moving=moving)
        else:
            play.update(other, order=None, moving=moving, called=False, locked=False)


def interrupt(play: Play, c: Combatant, reason: str) -> None:
    """End whatever someone is in the middle of."""
    spells.lose(play, c, reason)
    play.update(c, moving=None, busy_until=None)
    spells.end_hold(play, c, "can no longer act")
    if play.pause:
        play.pause = play.pause.but(awaited=tuple(who for who in play.pause.awaited if who != c.id))


def heal(play: Play, command: Heal) -> None:
    for c in play.find(command.targets):
        c = _with_wounds(play, c, 0 if command.hp is None else c.wounds - command.hp)
        rises = c.down and (c.hp is None or c.hp > 0)
        c = play.update(
            c,
            hurt=c.wounds > 0 or (c.hp is None and c.hurt and command.hp is not None),
            bleeding=False,
            down=c.down and not rises,
            free_from=play.tick + 1 if rises else c.free_from,
            called=c.called and not rises,
        )
        _tell_health(play, Kind.HEALED, c, damage=command.hp, reason="back in the fight" if rises else None)


def bleed(play: Play) -> None:
    """The dying lose a hit point at the end of each round, until they are healed or dead."""
    for c in play.combatants.values():
        if c.bleeding and not c.gone:
            c = play.update(c, wounds=c.wounds + 1, bleeding=(c.hp or 0) - 1 > DEAD_AT)
            _tell_health(play, Kind.BLED, c)


def awaits_concentration(play: Play) -> bool:
    return any(c.casting and c.casting.shaken for c in play.combatants.values())


def concentrate(play: Play, command: Concentrate) -> None:
    for c in play.find(command.who):
        if not (c.casting and c.casting.shaken):
            raise Refusal(f"{c.name} has no concentration check to make. Record a hit first.")
        if command.passed:
            play.tell(Kind.CONCENTRATION, play.update(c, casting=c.casting.but(shaken=False)))
        else:
            spells.lose(play, c, "failed the concentration check")


def pass_unanswered_checks(play: Play) -> None:
    """Only a failure disrupts, so a GM who plays on lets the spell stand."""
    for c in play.combatants.values():
        if c.casting and c.casting.shaken:
            play.update(c, casting=c.casting.but(shaken=False))
