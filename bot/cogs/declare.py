"""/declare: every order. The reply is private, and says when it will happen."""

from typing import Any, Literal

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.actions import suggest
from bot.actions.declare import declare
from bot.cogs.options import options
from bot.replies.answer import Interaction, respond
from rules import Order, orders


async def _give(interaction: Interaction, kind: type[Order], who: str | None, **details: Any) -> None:
    await respond(interaction, lambda table: declare(table, kind, who, **details), discreet=True)


class DeclareCog(GroupCog, name="declare", description="Give an order in private"):
    @app_commands.command(description="Attack in melee, as often as the rules allow")
    @options(orders.Melee, vermin="A fighter against vermin: one attack for each level")
    async def melee(
        self,
        interaction: Interaction,
        target: str | None = None,
        weapon: str | None = None,
        vermin: bool | None = None,
        who: str | None = None,
        at: int | None = None,
        modifier: int | None = None,
    ) -> None:
        await _give(
            interaction, orders.Melee, who, target=target, weapon=weapon, vermin=vermin, at=at, modifier=modifier
        )

    @app_commands.command(description="Shoot or throw, as often as the rules allow")
    @options(orders.Missile)
    async def missile(
        self,
        interaction: Interaction,
        target: str | None = None,
        weapon: str | None = None,
        who: str | None = None,
        at: int | None = None,
        modifier: int | None = None,
    ) -> None:
        await _give(interaction, orders.Missile, who, target=target, weapon=weapon, at=at, modifier=modifier)

    @app_commands.command(description="Cast a spell")
    @options(
        orders.Cast,
        spell=("Any spell", suggest.spells),
        time="Casting time in segments, for a spell that the bot does not know",
        target=("Whom it is cast on", suggest.anyone),
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        time: int | None = None,
        target: str | None = None,
        who: str | None = None,
        at: int | None = None,
        modifier: int | None = None,
    ) -> None:
        await _give(
            interaction,
            orders.Cast,
            who,
            spell=suggest.spell_meant(spell),
            time=time,
            target=target,
            at=at,
            modifier=modifier,
        )

    @app_commands.command(description="Move, alongside any other order")
    @options(
        orders.Move,
        pace="creep is a quarter of your speed; rush and charge are faster, and cost you AC",
        toward=("Whom you move toward", suggest.targets),
    )
    async def move(
        self,
        interaction: Interaction,
        feet: int | None = None,
        pace: Literal["creep", "walk", "rush", "charge"] | None = None,
        toward: str | None = None,
        who: str | None = None,
        at: int | None = None,
        modifier: int | None = None,
    ) -> None:
        await _give(interaction, orders.Move, who, feet=feet, pace=pace, target=toward, at=at, modifier=modifier)

    @app_commands.command(description="Charge someone, and attack on arriving")
    @options(orders.Charge, pace="A rush is slower than a charge, but keeps your shield")
    async def charge(
        self,
        interaction: Interaction,
        target: str,
        feet: int | None = None,
        weapon: str | None = None,
        pace: Literal["rush", "charge"] | None = None,
        who: str | None = None,
        at: int | None = None,
        modifier: int | None = None,
    ) -> None:
        await _give(
            interaction,
            orders.Charge,
            who,
            target=target,
            feet=feet,
            weapon=weapon,
            pace=pace,
            at=at,
            modifier=modifier,
        )

    @app_commands.command(description="Hold the spell that you are casting, or else a missile")
    @options(orders.Hold)
    async def hold(
        self,
        interaction: Interaction,
        weapon: str | None = None,
        who: str | None = None,
        at: int | None = None,
        modifier: int | None = None,
    ) -> None:
        await _give(interaction, orders.Hold, who, weapon=weapon, at=at, modifier=modifier)

    @app_commands.command(description="Release the missile or spell that you hold")
    @options()
    async def loose(self, interaction: Interaction, target: str | None = None, who: str | None = None) -> None:
        await _give(interaction, orders.Loose, who, target=target)

    @app_commands.command(description="Give up your spell or your hold")
    @options()
    async def drop(self, interaction: Interaction, who: str | None = None) -> None:
        await _give(interaction, orders.Drop, who)

    @app_commands.command(description="Do nothing until you say otherwise")
    @options()
    async def wait(self, interaction: Interaction, who: str | None = None) -> None:
        await _give(interaction, orders.Wait, who)

    @app_commands.command(description="Do anything else, such as barring a door")
    @options(
        orders.Other, text="What you do, as the table should hear it", time="How many segments it takes (1 if left out)"
    )
    async def other(
        self,
        interaction: Interaction,
        text: str,
        time: int | None = None,
        who: str | None = None,
        at: int | None = None,
        modifier: int | None = None,
    ) -> None:
        await _give(interaction, orders.Other, who, text=text, time=time, at=at, modifier=modifier)
