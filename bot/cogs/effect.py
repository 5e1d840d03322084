"""/effect: things that last a while."""

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.actions import rulings, suggest
from bot.cogs.options import options
from bot.replies.answer import Interaction, respond
from rules.effect import Does


class EffectCog(GroupCog, name="effect", description="Time a spell or a condition"):
    @app_commands.command(description="Start an effect, which is announced when it runs out")
    @options(
        name="What to call it, such as sleep",
        duration="Such as 4 segments, 3 rounds or 1 turn",
        who=("Whom it is on: a name, several, or a group", suggest.commanded),
        does="stops: they cannot act. hastes or slows: double or half the attacks and movement",
    )
    async def add(
        self, interaction: Interaction, name: str, duration: str, who: str | None = None, does: Does | None = None
    ) -> None:
        await respond(interaction, lambda table: rulings.add_effect(table, name, duration, who, does), discreet=True)

    @app_commands.command(description="End an effect early")
    @options(
        name=("The effect's name", suggest.effects), who=("For whom it ends; everyone if left out", suggest.commanded)
    )
    async def end(self, interaction: Interaction, name: str, who: str | None = None) -> None:
        await respond(interaction, lambda table: rulings.end_effect(table, name, who), discreet=True)
