"""The table: its settings, and the commands that only look."""

import secrets
from typing import Literal

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.actions import house_rules, look
from bot.answer import Interaction, answer, respond
from bot.cogs.options import options
from bot.outcome import Outcome
from bot.render import dice as wording
from bot.render.house_rules import MEANINGS
from rules import SYSTEMS, Formula, SeededDice

_SYSTEMS = [app_commands.Choice(name=f"{key}: {system.summary}", value=key) for key, system in SYSTEMS.items()]
_WAYS_TO_ROLL = [
    app_commands.Choice(name="individual: a die each, plus the action", value="individual"),
    app_commands.Choice(name="side: a die a side, plus each one's action", value="side"),
    app_commands.Choice(name="plain: a die a side, and nothing added", value="plain"),
]


class Table(Cog):
    @app_commands.command(description="Show this table's settings. GM: change them")
    @app_commands.choices(system=_SYSTEMS, initiative_2e=_WAYS_TO_ROLL)
    @options(gm="Make this member a GM too", remove_gm="This member stops being a GM", **MEANINGS)
    async def table(
        self,
        interaction: Interaction,
        system: str | None = None,
        disruption: Literal["always", "concentration"] | None = None,
        gm: discord.User | None = None,
        remove_gm: discord.User | None = None,
        pings: bool | None = None,
        roll_at_once: bool | None = None,
        share_orders: bool | None = None,
        auto_attacks: bool | None = None,
        dying: bool | None = None,
        spell_hold: int | None = None,
        missile_hold: int | None = None,
        countdown_die: Literal["beans", "d6"] | None = None,
        initiative_2e: str | None = None,
        own_party: bool | None = None,
    ) -> None:
        asked = {option: value for option, value in interaction.namespace if option in MEANINGS}
        added, removed = gm.id if gm else None, remove_gm.id if remove_gm else None
        await respond(interaction, lambda table: house_rules.configure(table, added, removed, **asked))

    @app_commands.command(description="See the round, your orders and who is hurt, in private")
    async def status(self, interaction: Interaction) -> None:
        await respond(interaction, look.status)

    @app_commands.command(description="Get the current or last fight as a file, in private")
    @options(format="markdown to read, or json for programs", ago="How many fights back (0 if left out)")
    async def log(
        self, interaction: Interaction, format: Literal["markdown", "json"] = "markdown", ago: int = 0
    ) -> None:
        await respond(interaction, lambda table: look.log(table, format, ago))

    @app_commands.command(description="A short guide to the bot and to this table's rules")
    @options(topic="What to explain")
    async def help(
        self, interaction: Interaction, topic: Literal["player", "gm", "rules", "foes", "hit points"] | None = None
    ) -> None:
        await respond(interaction, lambda table: look.guide(table, topic))

    @app_commands.command(description="Roll plain dice in the open")
    @options(dice="Such as 2d6+1 or d20")
    async def roll(self, interaction: Interaction, dice: str) -> None:
        async def work() -> Outcome:
            formula = Formula.parse(dice)
            return Outcome(wording.rolled(formula, formula.faces(SeededDice(secrets.token_bytes(16)), "roll")))

        await answer(interaction, work)
