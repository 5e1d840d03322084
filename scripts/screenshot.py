"""Play a little of a fight in the practice table, and save the README's picture: python -m scripts.screenshot"""

import asyncio
import io
from pathlib import Path

from PIL import Image

from bot.practice.server import set_table
from rules import SeededDice
from scripts.browser import Tab, chromium

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "fight.png"
GAP, BACKGROUND = 24, "#313338"


async def _newest_message(tab: Tab) -> Image.Image:
    await tab.settle()
    shot = Image.open(io.BytesIO(await tab.channel.locator(".channel-message").last.screenshot()))
    return shot.crop((28, 0, shot.width - 110, shot.height))


async def main() -> None:
    async with set_table() as practice, chromium() as browser:
        gm, eirik, sessy, reynaud, maury = practice.members
        channel, rolls = practice.channel, "Eirik 4, Sessy 2, Reynaud 5, Maury 4, hobgoblins 6, archers 4, shaman 6"
        tab = await Tab.open(browser, practice.preview.url, "Player 4", width=580, height=1400, scale=2)
        practice.bot.runner.dice = lambda _: SeededDice(b"the same picture each time")
        await gm.slash(channel, "table", pings=False, dice="auto")
        await gm.slash(channel, "effect add", name="torch")
        await gm.slash(channel, "init", foes="the shaman's band", rolls=rolls)
        await eirik.slash(channel, "declare melee")
        await sessy.slash(channel, "declare missile", target="hobgoblins")
        await reynaud.slash(channel, "declare melee")
        await maury.slash(channel, "declare cast", spell="sleep", target="hobgoblins")
        for _ in range(4):
            await gm.slash(channel, "next", by="segment")
        segment = await _newest_message(tab)
        await gm.slash(channel, "init")
        order = await _newest_message(tab)

    both = Image.new("RGB", (order.width + segment.width, max(order.height, segment.height) + GAP), BACKGROUND)
    both.paste(segment, (0, GAP // 2))
    both.paste(order, (segment.width, GAP // 2))
    both.save(PICTURE, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
