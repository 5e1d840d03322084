"""The memory of the real process, with no simcord in it, against a stand-in for Discord on loopback. Linux only."""

import asyncio
import re
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.report import Result
from scripts.stand_in import StandIn, stand_in

COMMANDS = 50_000
WARM_UP = 2_000
TABLES = 20
_EVENING: list[tuple[str, dict[str, str]]] = [
    ("init", {"foes": "6 orcs hp 9 ac 6"}),
    ("declare melee", {"who": "party", "target": "orcs"}),
    *[("next", {})] * 12,
    ("hit", {"target": "orc 1"}),
    ("status", {}),
    ("down", {"target": "orc 2"}),
    ("undo", {}),
    ("next", {}),
    ("end", {}),
]


def megabytes(pid: int, measure: str = "VmRSS") -> float:
    return int(re.findall(rf"{measure}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


async def _play(discord: StandIn, commands: int) -> None:
    async def at(table: int) -> None:
        for command, options in _EVENING * (commands // TABLES // len(_EVENING)):
            answer = await discord.use(table, command, **options)
            if "⚠" in (answer.get("content") or ""):
                raise RuntimeError(f"The bot refused /{command}: {answer['content']}")

    await asyncio.gather(*map(at, range(1, TABLES + 1)))


async def memory() -> AsyncIterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        async with stand_in() as discord, discord.bot(Path(folder)) as process:
            discord.keeps_a_record = False
            for table in range(1, TABLES + 1):
                for name in ("Eirik", "Sessy", "Reynaud", "Maury"):
                    await discord.use(table, "join", name=name)
            await _play(discord, WARM_UP)
            warm = megabytes(process.pid)
            yield Result("memory with one server, after pictures", f"{warm:.0f} MB", "", "100 MB", "", warm < 100)
            await _play(discord, COMMANDS)
            after = megabytes(process.pid)
    growth = after / warm - 1
    measured = f"{growth:+.1%} ({after:.0f} MB)"
    yield Result("memory over 50,000 commands", measured, f"{warm:.0f} MB", "10%", "", growth <= 0.1)
