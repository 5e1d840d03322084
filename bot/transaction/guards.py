"""What one player may not do to a table: use up its room or, where it is guarded, go round the GM."""

from collections.abc import Collection

from rules import SYSTEMS, Combatant, Encounter, Party, Refusal, commands, limits, orders
from rules.party import Join, Leave, PartyCommand

CHARACTERS_EACH = 25
PLACES_EACH = 30  # in one fight, with those who have left it
EFFECTS_EACH = 10
# Kept for the GM, whatever the players do between them.
GMS_CHARACTERS, GMS_PLACES, GMS_EFFECTS = 25, 50, 15


def keep_room(player: int, before: Party, after: Party) -> None:
    if len(after.characters) > len(before.characters):
        if sum(each.owner == player for each in after.characters) > CHARACTERS_EACH:
            raise Refusal(f"A player has at most {CHARACTERS_EACH} characters. Use /leave for some first.")
        if len(after.characters) > limits.PARTY - GMS_CHARACTERS:
            raise Refusal("The party's last places are the GM's to give. Ask them to bring you in.")
    was, now = before.scene, after.scene
    if was.running and len(now.combatants) > len(was.combatants):
        if sum(c.owner == player for c in now.combatants) > PLACES_EACH:
            raise Refusal(f"A player brings at most {PLACES_EACH} characters into one fight. Join the next one.")
        if sum(c.owner is not None for c in now.combatants) > limits.COMBATANTS - GMS_PLACES:
            raise Refusal("This fight's last places are the GM's to give. Ask them to bring you in.")
    if len(now.effects) > len(was.effects):
        if sum(effect.by == player for effect in now.effects) > EFFECTS_EACH:
            raise Refusal(f"A player has at most {EFFECTS_EACH} effects running. Use /effect end on one first.")
        if sum(effect.by is not None for effect in now.effects) > limits.EFFECTS - GMS_EFFECTS:
            raise Refusal("The last effects are the GM's to start. Ask them, or end one first.")


def guard(player: int, command: PartyCommand, before: Party, after: Party, *, in_a_fight: bool) -> None:
    plays_here = any(each.owner == player and not each.unclaimed for each in before.characters)
    if isinstance(command, Join) and not plays_here:
        raise Refusal("This table is guarded, so only a GM brings in new players. Ask them to /join you with player.")
    if in_a_fight and isinstance(command, Join | Leave):
        _leave_the_fallen(before, after)
    if isinstance(command, commands.AddEffect | commands.EndEffect):
        _leave_the_gms_effects(command, before.scene, after.scene)
    if fight := before.running_fight:
        harmed = _harmed_by(command, fight)
        for c in (c for c in fight.combatants if c.id in harmed and _is_another_players(c, player)):
            raise Refusal(f"This table is guarded, so only a GM or their own player can harm {c.name}.")


def _leave_the_gms_effects(command: commands.AddEffect | commands.EndEffect, was: Encounter, now: Encounter) -> None:
    if any(effect.by is None and effect not in now.effects for effect in was.effects):
        raise Refusal("This table is guarded, so only a GM ends or renews an effect that a GM started. Ask them.")
    if isinstance(command, commands.AddEffect) and (command.besides or command.hp):
        raise Refusal("This table is guarded, so only a GM starts an effect with numbers. Ask them.")


def _harmed_by(command: PartyCommand, fight: Encounter) -> Collection[int]:
    """An order may still be aimed at someone who has changed sides."""
    if isinstance(command, commands.Hit):
        return command.targets
    if isinstance(command, commands.Resolve):
        magic = next(each for each in fight.magic if each.number == command.number)
        hostile = command.improvised.healing is None if command.improvised else _is_hostile(fight, magic.what)
        return (command.targets or magic.targets) if hostile else ()
    if not (isinstance(command, commands.Declare) and isinstance(order := command.order, orders.Aimed)):
        return ()
    what = order.spell if isinstance(order, orders.Cast) else order.what if isinstance(order, orders.Use) else None
    if isinstance(order, orders.Move) or (what and not _is_hostile(fight, what)):
        return ()
    sides = {c.side for c in fight.combatants if c.id in command.who}
    return [c.id for c in fight.combatants if c.id in order.targets and c.side in sides]


def _is_hostile(fight: Encounter, what: str) -> bool:
    book = SYSTEMS[fight.system].book
    spell = book.spell(what) or book.item(what, "")
    return spell is not None and spell.on == "foes"


def _is_another_players(c: Combatant, player: int) -> bool:
    return c.owner not in (None, player)


def _leave_the_fallen(before: Party, after: Party) -> None:
    """Not by new figures, nor by leaving and coming back whole."""
    now = {each.id: each for each in after.characters}
    for was in (each for each in before.characters if each.down):
        sheet = now.get(was.id)
        if not sheet or (sheet.condition, sheet.hp, sheet.sits_out) != (was.condition, was.hp, was.sits_out):
            raise Refusal(f"This table is guarded, so only a GM can do that for {was.name}, who has fallen. Ask them.")
