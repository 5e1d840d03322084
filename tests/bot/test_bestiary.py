"""Monsters by name, notes, and dice wherever a number goes."""

import pytest


async def figures(game, name, *fields):
    return [await game.gm.figure(name, field) for field in fields]


@pytest.mark.parametrize(("system", "goblin"), [("segments", [6, 20]), ("bx", [6, 19])])
async def test_a_name_brings_its_own_books_figures_under_any_that_are_typed(game, system, goblin):
    await game.gm.use("table", system=system, bestiary=True)
    await game.gm.use("add", foes="2 goblins, ogre hp 19 ac 2, giant rats")
    assert await figures(game, "Goblin 2", "ac", "thac0") == goblin
    assert await figures(game, "Ogre", "hp", "ac", "hd") == [19, 2, "4+1"]
    assert await game.p1.figure("Ogre", "hd") is None
    assert "3 ogre" in [each.lower() for each in await game.gm.suggestions("add", "foes", "3 ogr")]


@pytest.mark.parametrize(("button", "next_time"), [("Use the book's", None), ("Always", "2")])
async def test_a_plain_name_stays_plain_until_the_gm_takes_the_offer(game, button, next_time):
    await game.gm.use("add", foes="ogre")
    assert await game.gm.figure("Ogre", "hd") is None
    await game.gm.press(button)
    await game.gm.use("add", foes="ghoul")
    assert [await game.gm.figure(name, "hd") for name in ("Ogre", "Ghoul")] == ["4+1", next_time]


async def test_a_prepared_creature_is_the_tables_own_monster_and_comes_before_the_books(game):
    await game.gm.use("table", bestiary=True)
    await game.gm.use("prepare", name="orc", foes="orc hd 1 ac 9")
    assert "replacing" in (await game.gm.use("prepare", name="orc", foes="orc hd 3 ac 1")).said
    await game.gm.use("add", foes="3 orcs distance 20")
    assert await figures(game, "Orc 3", "hd", "ac", "position") == ["3", 1, 20]


async def test_a_note_is_for_the_gm_alone_who_is_reminded_when_its_creature_hits(game):
    await game.gm.use("table", dice="auto")
    await game.p1.use("join", name="Eirik", hp=50, ac=10)
    await game.gm.use("init", foes="Mire Toad (AC 6; HD 2; D 1-4; SA swallows whole). A gem is in its gut.")
    game.dice.load(attack=[20])
    assert "swallows whole" in (await game.gm.use("next", by="segment")).said + "".join(
        [(await game.gm.use("next", by="segment")).said for _ in range(6)]
    )
    seen = str(await game.p1.log()) + (await game.p1.use("status")).said
    assert ("swallows" in seen, "gem" in seen) == (False, False)


async def test_dice_go_wherever_a_number_does(game):
    await game.p1.use("join", name="Eirik", hp=30)
    game.dice.load(count=[1, 2], distance=[3, 4], damage=[5, 6], hp=[2])
    await game.gm.use("add", foes="2d4 goblins distance 2d6*10")
    await game.gm.use("hit", target="Eirik", roll="2d6")
    await game.gm.use("heal", target="Eirik", roll="1d8")
    assert [await game.gm.figure("Goblin 3", "position"), await game.gm.figure("Eirik", "hp")] == [70, 21]


@pytest.mark.parametrize(
    ("dice", "least", "most"),
    [("4d6kh3", 3, 18), ("3d6x10 gold", 30, 180), ("1d6/2", 1, 3), ("2-8", 2, 8), ("6#3d6 for Wat", 3, 18)],
)
async def test_plain_dice(game, dice, least, most):
    content = (await game.p1.use("roll", dice=dice)).posted[0].content
    totals = [int(total) for total in content.split("**")[1::2]]
    assert (len(totals), all(least <= total <= most for total in totals)) == (6 if "#" in dice else 1, True)


async def test_a_secret_roll_is_private(game):
    answer = await game.gm.use("roll", dice="d20", secret=True)
    assert (answer.posted, "1d20" in answer.said) == ([], True)


async def test_a_count_that_rolls_one_gives_one_creature_by_its_own_name(game):
    await game.gm.use("table", bestiary=True)
    await game.gm.use("add", foes="1d2-1 giant rats")
    assert await game.gm.figure("Giant rat", "hd")
    assert "Giant rats" not in (await game.gm.use("status")).said
