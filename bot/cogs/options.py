"""Options that many commands share: one description and one autocomplete for each."""

import inspect
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from discord import app_commands

from bot.actions import suggest
from bot.replies import answer
from bot.replies.answer import Interaction
from bot.transaction.table import Table

F = TypeVar("F", bound=Callable[..., Any])
Source = Callable[[Table, str], suggest.Suggestions]
Option = str | tuple[str, Source]

_SHARED: dict[str, Option] = {
    "who": ("Who acts, if not your only character", suggest.commanded),
    "target": ("One name, several with commas between, or a group", suggest.targets),
    "weapon": ("Any weapon; the one in hand if left out", suggest.weapons),
    "at": "Not before this segment",
    "modifier": "This action's initiative modifier, in systems that use one",
    "feet": "How far, in feet",
    "foes": ("Such as: 4 orcs, ogre hp 19. Or a stat line, or the name of prepared foes", suggest.prepared),
    "rolls": "The faces of real dice, such as: Eirik 4, orcs 1. The bot rolls the rest",
    "dex": "Dexterity score (10 if left out)",
    "move": "Movement rate in inches: 12 is 120 feet a round (12 if left out)",
    "attacks": "Melee attacks a round, such as 2 or 3/2",
    "level": "Fighter level, for attacks against vermin",
    "init": "A standing initiative bonus: positive is good, negative is bad",
    "surprised_on": "Surprised on this face or lower, such as 1 for a ranger",
    "hp": "Hit points when unhurt",
    "wounds": "Hit points lost so far",
    "ac": "Descending armour class, with Dex and shield included",
    "shield": "Whether that armour class includes a shield",
    "thac0": "The d20 roll needed to hit AC 0, with bonuses included",
    "damage": "Damage of the weapon, such as 1d8+1. For several: dart: 1d3; mace: 1d6+1",
}


def options(**own: Option) -> Callable[[F], F]:
    """Describe a command's options, from those given here or else the shared ones."""

    def describe(callback: F) -> F:
        for name in list(inspect.signature(callback).parameters)[2:]:
            option = own.get(name) or _SHARED[name]
            description, source = (option, None) if isinstance(option, str) else option
            app_commands.describe(**{name: description})(callback)
            if source:
                app_commands.autocomplete(**{name: _completer(source)})(callback)
        return callback

    return describe


def _completer(source: Source) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await answer.suggest(interaction, typed, source)

    return complete
