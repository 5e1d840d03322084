"""At a release, keep what it promises and a database that it wrote: python -m tests.released.record"""

import asyncio
import json
import tempfile
from pathlib import Path

from bot.store.backup import copy
from bot.store.migrations import MIGRATIONS
from rules import SYSTEMS, SeededDice
from tests.game import Member, components_of, playing
from tests.released.surface import surface

UNDOS = 6


def seats(game):
    """A table for each system."""
    tables = {system: game.guild.create_text_channel(system) for system in SYSTEMS}
    return {system: [each.at(channel) for each in (game.gm, game.p1, game.p2)] for system, channel in tables.items()}


async def _play(system, gm: Member, p1: Member, p2: Member):
    """One finished fight, and a second that is in the middle of its second round."""
    await gm.use("table", system=system, dying=True)
    await p1.use("join", name="Eirik", hp=30, ac=4, thac0=17, weapon="long sword", damage="1d8+1", attacks="3/2")
    await p1.use("join", name="Wat", hp=4, henchman=True)
    await p2.use("join", name="Maury", hp=9, dex=16)
    await p2.use("join", name="राम", sits_out=True)
    await gm.use("prepare", name="गुफा", foes="2 gnolls (AC 5; HD 2; D 2-8)")
    await gm.use("init", foes="2 wolves")
    await gm.use("hit", target="Eirik", damage=3)
    await gm.use("down", target="wolves")
    await gm.use("end")
    await p1.use("join", name="Eirik", ac=3)

    await gm.use("add", foes="3 orcs hd 1 hp 6 ac 6 damage 1d6 morale 8, spy hidden")
    if system != "countdown":
        await gm.use("surprise", rolls="party 6, foes 6")
    await p1.use("declare melee", target="orc 1")
    await p1.use("declare wait", who="Wat")
    await p2.use("declare cast", spell="sleep", target="orc 3")
    await gm.use("declare melee", who="orcs", target="Eirik")
    await gm.use("init", rolls="party 3, foes 2")
    while (await gm.log())["clock"]["round"] == 1 and not await gm.when("initiative", round=2):
        await gm.use("next", by="round")
        if not await gm.when("hit", who="Wat"):
            await gm.use("hit", target="Wat", damage=6)
            await gm.use("heal", target="Wat", hp=0)
        if "Roll" in [item.label for item in components_of(gm.find("Next")[0])]:
            await p2.use("declare cast", spell="fireball", target="orcs")
            await gm.use("init", rolls="Eirik 2, Maury 2, foes 3")
    await gm.use("effect add", name="haste", duration="3 rounds", who="Eirik", does="hastes")
    await gm.use("hit", target="Eirik", damage=5)
    await p1.use("join", name="Eirik", dex=15)
    await gm.use("down", target="orc 2")
    await gm.use("next")
    await p1.use("declare wait", who="Wat", refused=None)


async def _seen(gm: Member, p2: Member):
    return {
        "log": await gm.log(),
        "a player's log": await p2.log(),
        "earlier log": json.loads(await (await gm.use("log", format="json", ago=1)).file()),
        "party file": (await (await gm.use("party export")).file()).decode("utf-8-sig"),
        "buttons": {item.label: item.custom_id for item in components_of(gm.find("Next")[0])},
        "morale": gm.find("They flee")[1].custom_id,
    }


async def record(folder: Path):
    with tempfile.TemporaryDirectory() as scratch:
        async with playing(Path(scratch) / "table.db") as game:
            game.bot.runner.dice = SeededDice
            tables, seen = seats(game), {}
            for system, (gm, p1, p2) in tables.items():
                await _play(system, gm, p1, p2)
                seen[system] = await _seen(gm, p2) | {"undone": []}
            game.sql("VACUUM")
            copy(game.settings.database, folder / "table.db")
            for system, (gm, *_) in tables.items():
                for _ in range(UNDOS):
                    await gm.use("undo")
                    log = await gm.log()
                    seen[system]["undone"].append({"clock": log["clock"], "combatants": log["combatants"]})
    (folder / "seen.json").write_text(json.dumps(seen, ensure_ascii=False) + "\n", encoding="utf-8")
    (folder / "surface.json").write_text(json.dumps(surface(), sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    kept = Path(__file__).with_name(f"format-{len(MIGRATIONS)}")
    kept.mkdir()
    asyncio.run(record(kept))
