"""Nine characters against ten goblins: one round, counting the GM's clicks."""

from collections import Counter

FACES = [1, 2, 2, 3, 4, 4, 5, 6, 6]


async def test_a_crowded_round_takes_the_gm_few_clicks(game):
    gm, players = game.gm, [game.member(f"Player {n}") for n in range(9)]
    for player, name in zip(players, ["Ada", "Bram", "Cleo", "Dag", "Edda", "Finn", "Gus", "Hild", "Ivo"], strict=True):
        await player.use("join", name=name)
    await gm.use("add", foes="10 goblins")
    game.dice.load(initiative=[*FACES, 3])
    for player in players:
        await player.press("Roll")
        await player.press("Attack")
        await player.choose("Strike at", "Any of the Goblins")

    await gm.press("Next")
    await gm.press("Declare")
    await gm.choose("Strike at", "The whole party")
    # Something lands in five of the six segments, and one form records all of a segment's results.
    for results in [
        {"down": ["Goblin 1"]},
        {"hit": ["Goblin 2"]},
        {"hit": ["Ada", "Finn"], "down": ["Goblin 4"]},
        {"down": ["Goblin 5", "Goblin 6"]},
        None,
        {"hit": ["Goblin 8"]},
    ]:
        await gm.press("Next")
        if results:
            await gm.fill(await gm.press("Hit"), **results)
    assert "Round 1 ends" in (await gm.press("Next")).shown

    blows = [event for event in (await gm.log())["events"] if event["kind"] == "melee"]
    assert Counter(blow["who"].split()[0] for blow in blows)["Goblin"] == 9
    assert len({blow["target"] for blow in blows if blow["who"].startswith("Goblin")}) == 9
    assert len(blows) == 18
    assert gm.clicks.total() == 20
