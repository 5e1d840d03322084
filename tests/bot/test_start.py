"""Starting a fight with no command."""

import pytest

BLOCK = "Slate Crab\nArmour Class: 2\nHit Dice: 5\nAttacks: 2\nDamage: 1d10/1d10\nIt guards 12 gp."


async def test_a_table_with_no_fight_offers_start_and_join_wherever_one_turns(game):
    for answer in (await game.p1.use("status", refused=True), await game.p1.use("help")):
        assert [item.label for item in answer.private[0].components[0].children] == ["Start a fight", "Join the party"]
    await game.p1.fill(await game.p1.press("Join"), name="Eirik")
    assert game.buttons[:2] == ["Start a fight", "Join the party"]


@pytest.mark.parametrize(("choice", "rolls"), [([], 4), (["Only the foes"], 3), (["Nobody"], 0)])
async def test_the_form_takes_a_pasted_block_and_prepared_foes(game, choice, rolls):
    await game.gm.use("prepare", name="guards, asleep", foes="2 orcs")
    await game.p1.use("join", name="Eirik")
    await game.p1.press("Start a fight", refused=True)
    answer = await game.gm.fill(await game.gm.press("Start"), foes=BLOCK, prepared=["guards, asleep"], surprise=choice)
    log = await game.gm.log()
    assert [c["name"] for c in log["combatants"]] == ["Eirik", "Orc 1", "Orc 2", "Slate Crab"]
    assert sum(e["kind"] == "surprise" and "rolled" in e["working"] for e in log["events"]) == rolls
    assert (len(answer.posted), "gp" in answer.shown) == (1, False)


async def test_an_empty_party_is_warned_of_first_and_looking_makes_nobody_the_gm(game):
    await game.p1.use("help")
    assert "Nobody is in the party" in (await game.p1.press("Start a fight")).said
    assert (await game.p1.press("Start anyway")).result.modal
    await game.gm.use("add", foes="orc")


async def test_a_refusal_gives_back_what_was_typed_and_a_form_from_before_a_fight_is_void(game):
    await game.p1.use("join", name="Eirik")
    first, second = await game.gm.press("Start"), await game.gm.press("Start")
    assert "You typed: Bandit" in (await game.gm.fill(first, foes="Bandit: AC 14; HD 1", refused=True)).said
    await game.gm.use("add", foes="orc")
    await game.gm.use("end")
    await game.gm.fill(second, foes="ogre", refused=True)


async def test_the_gm_sends_in_those_with_no_order_and_the_rear_stands_fast(game):
    await game.p1.use("join", name="Eirik")
    await game.p2.use("join", name="Maury", rear=True)
    await game.p3.use("join", name="Sessy")
    await game.gm.use("init", foes="ogre distance 50 move 0")
    await game.p3.use("declare wait")
    await game.gm.press("Declare")
    await game.gm.press("Send the party in")
    await game.gm.until(1, 10)
    assert [await game.gm.figure(name, "position") for name in ("Eirik", "Maury", "Sessy")] == [50, 0, 0]
