"""A database that a release wrote opens whole, plays on and can be undone. `record.py` says what is in it."""

import csv
import io
import json
import shutil

import pytest

from rules import SYSTEMS, SeededDice
from tests.released.record import seats
from tests.released.test_surface import RELEASES

pytestmark = [
    pytest.mark.parametrize("system", SYSTEMS),
    pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name),
]


@pytest.fixture
async def table(game, release, system):
    """The GM and two players, at the kept table."""
    members = seats(game)[system]
    await game.bot.close()
    shutil.copy(release / "table.db", game.settings.database)
    game.sql("UPDATE tables SET tracker = json_set(tracker, '$.message_id', 1)")  # simcord has none of its messages
    await game.restart()
    game.bot.runner.dice = SeededDice
    await game.bot.get_partial_messageable(members[0].channel.id).send("A message to press old buttons on.")
    return members


@pytest.fixture
def seen(release, system):
    return json.loads((release / "seen.json").read_text(encoding="utf-8"))[system]


def as_it_was(now, was):
    """`now`, without the fields that have been added since."""
    if isinstance(was, dict):
        return {name: as_it_was(now[name], was[name]) for name in was}
    if isinstance(was, list) and len(was) == len(now):
        return [as_it_was(*pair) for pair in zip(now, was, strict=True)]
    return now


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


async def party(gm):
    return rows((await (await gm.use("party export")).file()).decode("utf-8-sig"))


async def test_it_opens_whole_with_the_same_json_logs(table, seen):
    gm, _, p2 = table
    now = {"log": await gm.log(), "a player's log": await p2.log(), "party": await party(gm)}
    now["earlier log"] = json.loads(await (await gm.use("log", format="json", ago=1)).file())
    was = {name: seen[name] for name in now.keys() - {"party"}} | {"party": rows(seen["party file"])}
    assert as_it_was(now, was) == was
    assert "`dying` on" in (await gm.use("table")).said
    await gm.use("add", foes="गुफा")
    assert await gm.figure("Gnoll 2", "ac") == 5


async def test_its_buttons_still_work_and_the_fight_plays_on_into_the_next(table, seen):
    gm, p1, _ = table
    for label, custom_id in seen["buttons"].items():
        if label in ("Declare", "Hit", "Join"):
            await p1.forge(custom_id, refused=False)
    await gm.forge(next(key for label, key in seen["buttons"].items() if label.startswith("Next")), refused=False)
    while not await gm.when("initiative", round=3):
        await gm.use("next", by="round")
    assert len(await gm.when("spell_cast", spell="fireball")) == 1
    await gm.forge(seen["morale"], refused=False)
    assert await gm.figure("Orc 3", "removed")
    await gm.use("end")
    await gm.use("init", foes="troll")
    assert (await gm.figure("Eirik", "hp"), await gm.figure("Wat", "down")) == (22, True)


async def test_it_can_be_undone_as_its_own_release_undid_it(table, seen):
    gm = table[0]
    for was in seen["undone"]:
        await gm.use("undo")
        assert as_it_was(await gm.log(), was) == was


async def test_it_can_be_undone_back_into_the_fight_before(table):
    gm = table[0]
    while "reopened" not in (await gm.use("undo")).shown:
        pass
    assert (await gm.figure("Eirik", "hp"), await gm.figure("Wat", "hp")) == (27, 4)
    await gm.use("undo")
    await gm.use("undo")
    await gm.use("end")
    assert [(row["name"], row["wounds"], row["ac"]) for row in (await party(gm))[:2]] == [
        ("Eirik", "0", "3"),
        ("Wat", "0", ""),
    ]


async def test_its_party_file_imports_as_it_was_written(game, seen):
    await game.gm.use("party import", file=("party.csv", seen["party file"].encode("utf-8-sig")))
    was = rows(seen["party file"])
    assert as_it_was(await party(game.gm), was) == was
