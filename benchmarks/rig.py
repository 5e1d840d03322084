"""The bot on simcord, with a baseline command beside its own, and a stopwatch from dispatch to reply."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import aiosqlite
import discord
import simcord
from simcord.http import router
from simcord.interactions import base_payload

from bot.app import Tensegments, build_bot
from bot.settings import Settings
from scripts.payloads import command_data

Call = tuple[int, str, dict[str, str | int]]
"""A channel, a command and its options."""


def _add_baseline(bot: Tensegments, db: aiosqlite.Connection) -> None:
    one_at_a_time = asyncio.Lock()

    @bot.tree.command(description="Commit one row, and reply with one embed and one button")
    async def baseline(interaction: discord.Interaction) -> None:
        async with one_at_a_time:  # or, in a burst, the first commit would save everyone's row
            await db.execute("INSERT INTO presses VALUES (?)", (interaction.id,))
            await db.commit()
        view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Next", custom_id="next"))
        view.stop()
        await interaction.response.send_message(embed=discord.Embed(title="Round 1", description="Done."), view=view)


class Rig:
    def __init__(self, env: simcord.Env, bot: Tensegments) -> None:
        self.env, self.bot = env, bot
        self.guild = env.create_guild()
        self.gm = self.guild.add_member(env.create_user("GM"))
        self.requests = 0
        self.refusals = 0
        self._unanswered: set[str] = set()
        self._last_answer = 0.0
        self._answered = asyncio.Event()

    def channel(self) -> int:
        return self.guild.create_text_channel("table").id

    def see(self, method: str, path: str, body: Any) -> None:
        """Called at each request to Discord. A deferral is no answer: the edit that fills it is."""
        self.requests += 1
        deferral = (
            path.endswith("/callback")
            and body["type"] == discord.InteractionResponseType.deferred_channel_message.value
        )
        if not deferral and (token := self._unanswered & set(path.split("/"))):
            self._last_answer = time.perf_counter()
            self.refusals += "⚠" in ((body.get("data") or body).get("content") or "")
            self._unanswered -= token
            if not self._unanswered:
                self._answered.set()

    async def seconds(self, calls: Sequence[Call]) -> float:
        """Dispatch these at the same instant, and time the request that carries the last answer."""
        payloads = [self._payload(*call) for call in calls]
        self._unanswered = {payload["token"] for payload in payloads}
        self._answered.clear()
        start = time.perf_counter()
        for payload in payloads:
            self.env.backend.emit("INTERACTION_CREATE", payload)
        await asyncio.wait_for(self._answered.wait(), 120)
        await self.env.settle()
        if self.refusals:
            raise RuntimeError(f"The bot refused {calls[0]}, so its time would mean nothing")
        return self._last_answer - start

    async def use(self, channel: int, command: str, **options: str | int) -> float:
        return await self.seconds([(channel, command, options)])

    def _payload(self, channel: int, command: str, options: dict[str, str | int]) -> dict[str, Any]:
        data = command_data(command, options)
        return base_payload(
            self.env.backend, type=2, channel_id=channel, guild_id=self.guild.id, user_id=self.gm.id, data=data
        )[1]

    async def fight(self, combatants: int) -> int:
        """A table in round 1: two fifths are characters, up to twenty, and the rest are foes in groups of up to ten."""
        channel, party = self.channel(), min(20, combatants * 2 // 5)
        for number in range(party):
            await self.use(channel, "join", name=f"Hero {number}", weapon=("long sword", "short bow")[number % 2])
        foes = combatants - party
        groups = [f"{min(10, foes - done)} {chr(97 + done // 10)}-orcs hp 9 ac 6" for done in range(0, foes, 10)]
        await self.use(channel, "init", foes=", ".join(groups))
        await self.use(channel, "declare melee", who="party", target="a-orcs")
        await self.use(channel, "declare melee", who="foes", target="party")
        return channel


@asynccontextmanager
async def rig() -> AsyncIterator[Rig]:
    with tempfile.TemporaryDirectory() as folder:
        async with aiosqlite.connect(Path(folder) / "baseline.db") as db:
            await db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE presses (id)")
            bot = build_bot(Settings.model_construct(database=Path(folder) / "tables.db"))
            _add_baseline(bot, db)
            async with simcord.run(bot, shard_count=1, settle_timeout=120) as env:
                made, dispatch = Rig(env, bot), router.dispatch

                def watched(backend: Any, method: str, path: str, **details: Any) -> Any:
                    made.see(method, path, details.get("json"))
                    return dispatch(backend, method, path, **details)

                with patch.object(router, "dispatch", watched):
                    try:
                        yield made
                    finally:
                        await bot.close()
