"""Setting the practice table, and keeping every open tab up to date."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import simcord
from simcord.preview import Preview

from bot.actions import house_rules, party
from bot.app import Tensegments, build_bot
from bot.hosting import on_stop
from bot.settings import Settings
from bot.transaction.table import Seat
from rules import SYSTEMS, Refusal

PARTY: dict[str, dict[str, Any]] = {
    "Eirik": {"move": 6, "weapon": "broad sword"},
    "Sessy": {"dex": 16, "weapon": "dart"},
    "Brother Reynaud": {"move": 9, "weapon": "mace"},
    "Maury": {},
}


class Practice(NamedTuple):
    bot: Tensegments
    env: simcord.Env
    channel: simcord.ChannelHandle
    members: list[simcord.MemberActor]  # the GM first
    preview: Preview


def welcome(system: str, with_party: bool) -> str:
    start = "/add" if SYSTEMS[system].declares_first else "/surprise"
    seated = ", ".join(f"Player {seat} has {name}" for seat, name in enumerate(PARTY, 1))
    return "\n".join(
        [
            "## The practice table",
            f"You are the **GM**. {seated}."
            if with_party
            else "You are the **GM**. Each player adds a character with `/join`.",
            f"1. Type `{start}` below, choose its option `foes`, type `4 orcs`, and send it.",
            "2. Press **Next** to play on. When a blow lands, press **Record hit/down**.",
            "3. To be a player, change **Viewing as** at the top, then press **Attack** or **Declare**. "
            "A second tab can be another member.",
            "",
            "`/help` says more. Nothing here reaches Discord, and nothing is kept.",
        ]
    )


@asynccontextmanager
async def set_table(system: str = "segments", with_party: bool = True, port: int = 0) -> AsyncIterator[Practice]:
    with tempfile.TemporaryDirectory(prefix="tensegments-") as folder:
        # Not from .env: practice must never touch a real table's database.
        bot = build_bot(Settings.model_construct(database=Path(folder) / "practice.db"))
        async with simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=30) as env:
            try:
                env.backend.bot_user.name = "tensegments"
                guild = env.create_guild("Practice")
                channel = guild.create_text_channel("practice-table")
                names = ["GM", *(f"Player {seat}" for seat in range(1, len(PARTY) + 1))]
                members = [guild.add_member(env.create_user(name)) for name in names]
                await _seat(bot, Seat(guild.id, channel.id, None, members[0].id), members[1:], system, with_party)
                await bot.get_partial_messageable(channel.id).send(welcome(system, with_party))
                async with env.preview(channel, viewers=members, layout="channel", port=port) as preview:
                    keeping_up = asyncio.create_task(_keep_up(env, preview))
                    try:
                        yield Practice(bot, env, channel, members, preview)
                    finally:
                        keeping_up.cancel()
            finally:
                await bot.close()


async def _seat(bot: Tensegments, gm: Seat, players: list[simcord.MemberActor], system: str, with_party: bool) -> None:
    await bot.runner.run(gm, lambda table: house_rules.configure(table, None, None, system=system))
    # Each from their own seat, or the GM's undo would send them home.
    for player, (name, figures) in zip(players, PARTY.items(), strict=True) if with_party else ():
        await bot.runner.run(gm._replace(user=player.id), partial(party.join, name=name, **figures))


async def _keep_up(env: simcord.Env, preview: Preview) -> None:
    """simcord's page shows other tabs what a slash command did, but not what a button or a form did."""
    changed = asyncio.Event()
    env.backend.subscribers.append(lambda event, _: changed.set() if event.startswith("MESSAGE_") else None)
    while await changed.wait():
        changed.clear()
        try:
            await preview.refresh()
        except simcord.SetupError:  # a tab's own action is still running
            changed.set()
            await asyncio.sleep(0.02)


def run(*, system: str, party: bool, port: int, browser: bool, say: Callable[[str], None]) -> None:
    async def play() -> None:
        async with set_table(system, party, port) as practice:
            say(f"The practice table is at {practice.preview.url}\nPress Ctrl+C here to close it.")
            if browser:
                await asyncio.to_thread(webbrowser.open, practice.preview.url)
            await practice.preview.wait_closed()

    async def until_stopped() -> None:
        playing = asyncio.create_task(play())
        on_stop(playing.cancel)
        with suppress(asyncio.CancelledError):
            await playing

    try:
        asyncio.run(until_stopped())
    except simcord.SetupError as error:
        raise Refusal(f"The practice table cannot open: {error}\nGive another --port, or leave it out.") from None
