"""Run from outside the checkout, to show that the font, the tables and the migrations were packaged."""

import asyncio
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import bot
from bot.practice.server import set_table


def the_command_serves_the_practice_table() -> None:
    command = [Path(sys.executable).with_name("tensegments"), "practice", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as table:
        try:
            address = table.stdout.readline().split()[-1]
            assert b"Viewing as" in build_opener(ProxyHandler({})).open(address, timeout=30).read()
        finally:
            table.terminate()
        assert table.wait(30) == 0


async def a_fight_can_be_played() -> None:
    async with set_table() as practice:
        gm, *_, maury = practice.members
        await gm.slash(practice.channel, "init", foes="ogre", rolls="Eirik 6, Sessy 6, Reynaud 6, Maury 1, ogre 6")
        assert (await practice.channel.last_message.attachments[0].read()).startswith(b"\x89PNG")
        await maury.slash(practice.channel, "declare cast", spell="sleep")
        await gm.slash(practice.channel, "next")
        assert "casts **sleep**" in practice.channel.last_message.embeds[0].description


assert Path(bot.__file__).is_relative_to(sys.prefix), "the checkout is being used, not the installed package"
the_command_serves_the_practice_table()
asyncio.run(a_fight_can_be_played())
print(f"Played a fight with {Path(bot.__file__).parent}")
