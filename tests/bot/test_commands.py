"""Slash commands: who may use them, and what they say."""

import pytest

from tests.game import Answer, everything_in, text_of


async def test_a_segment_is_one_embed_with_its_events_and_who_is_next(duel):
    await duel.p1.use("declare melee", target="ogre", weapon="mace")
    answer = await duel.gm.use("next")
    assert [len(message.embeds) for message in answer.posted] == [1]
    assert answer.shown.split("\n")[1:] == [
        "Round 1 · Segment 2",
        "Segment 1 passes.",
        "⚔️ Eirik attacks Ogre (mace)",
        "Up next: Segment 4: Ogre",
        "Segment 5: Sessy",
    ]


async def test_a_roll_shows_its_working_and_which_dice_were_typed(game):
    await game.p1.use("join", name="Sessy", dex=17)
    game.dice.load(initiative=[5])
    shown = (await game.gm.use("init", foes="ogre", rolls="sessy=4")).shown
    assert "` 2` Sessy · typed 4 − 2 Dex" in shown
    assert "` 5` Ogre\n" in shown
    assert "initiative 5 (rolled 5)" in (await game.gm.use("status")).said


async def test_a_declaration_is_private_and_says_when_and_at_what_cost(duel):
    answer = await duel.p2.use("declare cast", spell="web")
    assert "Starts in segment 5, ends in segment 6.\nNo Dex bonus while casting" in answer.said
    assert not answer.posted


async def test_a_declaration_warns_of_an_attack_that_will_be_lost(duel):
    said = (await duel.p1.use("declare missile", weapon="dart", at=8)).said
    assert "Shoots in segments 8 and 10. ❗ The round ends too soon for 1 attack." in said


@pytest.mark.parametrize(
    ("who", "command", "options", "advice"),
    [
        ("p1", "declare melee", {"target": "orge"}, "Did you mean Ogre?"),
        ("p1", "declare melee", {"who": "Sessy"}, "not your character"),
        ("p1", "declare melee", {"at": 11}, "1 to 10"),
        ("p1", "declare melee", {"target": "Eirik"}, "own target"),
        ("p1", "declare move", {"feet": -5}, "1 to 5000"),
        ("p1", "declare cast", {"spell": "Quiet Thunder"}, "with time"),
        ("p1", "declare other", {"text": "x" * 201}, "1 to 200"),
        ("p3", "declare wait", {}, "/join"),
        ("p1", "init", {"rolls": "3"}, "already settled"),
        ("p1", "init", {"rolls": "ogre 3"}, "only for your own"),
        ("p1", "init", {"foes": "troll"}, "Only the GM"),
        ("p1", "hit", {"target": "ogre"}, "have not attacked"),
        ("p1", "join", {"name": "sessy"}, "another player's"),
        ("p1", "join", {"name": "ogre"}, "Choose another name"),
        ("p1", "join", {"name": "x" * 81}, "1 to 80"),
        ("p1", "join", {"name": "\u200b"}, "1 to 80"),
        ("p1", "join", {"name": "Eirik", "dex": 99}, "3 to 25"),
        ("p1", "join", {"name": "Eirik", "ac": 15}, "descending"),
        ("p1", "join", {"name": "Eirik", "attacks": "lots"}, "3/2"),
        ("p1", "join", {"name": "Eirik", "damage": "sharp"}, "2d6+1"),
        ("p1", "leave", {"who": "Sessy"}, "Only the GM"),
        ("p1", "effect add", {"name": "curse", "duration": "1 turn", "who": "ogre"}, "not your character"),
        ("p1", "roll", {"dice": "101d6"}, "1 to 100 dice"),
        ("gm", "surprise", {"foes": "troll"}, "Use /add"),
        ("gm", "add", {"foes": "troll", "rolls": "troll 9"}, "9 is not a face of a d6"),
        ("gm", "add", {"foes": "999999 rats"}, "1 to 300"),
        ("gm", "set", {"who": "ogre"}, "Say what to set"),
        ("gm", "set", {"who": "ogre", "initiative": 11}, "1 to 10"),
        ("gm", "hit", {"target": "ogre", "damage": -3}, "0 to 9999"),
        ("gm", "hit", {"target": "ogre", "saved": "Eirik"}, "in target too"),
        ("gm", "effect add", {"name": "web", "duration": "a while"}, "2d4 rounds"),
        ("gm", "effect end", {"name": "web"}, "/time"),
        ("gm", "table", {"system": "bx"}, "Use /end first"),
        ("gm", "table", {"spell_hold": 0}, "1 to 1000"),
        ("gm", "log", {"ago": 3}, "no such fight"),
    ],
)
async def test_bad_input_is_refused_in_private_with_what_to_do(duel, who, command, options, advice):
    assert advice in (await getattr(duel, who).send_unchecked(command, **options)).said


async def test_only_a_gm_runs_the_fight(duel):
    gms_own = {"next": {}, "undo": {}, "end": {}, "surprise": {}, "table": {"pings": False}, "add": {"foes": "rat"}}
    gms_own |= {"down": {"target": "ogre"}, "heal": {"target": "Eirik"}, "remove": {"who": "ogre"}}
    gms_own |= {"set": {"who": "Eirik", "initiative": 1}, "prepare": {"name": "a", "foes": "rat"}}
    gms_own |= {"join": {"name": "Bob", "player": duel.p2}, "party import": {"file": ("p.csv", b"name\nBob")}}
    for command, options in gms_own.items():
        assert "Only the GM" in await duel.p1.refused(command, **options), command


@pytest.mark.parametrize("command", ["next", "init", "surprise", "status", "log", "end", "declare wait"])
async def test_with_no_fight_a_command_says_how_to_start_one(game, command):
    assert "/surprise" in await game.gm.refused(command)


async def test_a_command_in_a_dm_says_where_to_use_it(game):
    result = await game.env.create_user("stranger").slash("next")
    assert Answer(result, []).refused
    assert "server's channel" in result.response.content


async def test_a_refused_command_does_not_make_its_user_the_gm(game):
    await game.p1.refused("next")
    await game.gm.use("add", foes="ogre")
    await game.p1.refused("next")


async def test_a_gm_or_a_server_manager_names_gms(duel):
    await duel.gm.use("table", gm=duel.p3)
    await duel.p3.use("next")
    await duel.member("Admin", manage_guild=True).use("table", gm=duel.p4, remove_gm=duel.gm)
    await duel.p4.use("next")
    await duel.gm.refused("next")
    await duel.p4.use("table", remove_gm=duel.p3)
    assert "needs a GM" in await duel.p4.refused("table", remove_gm=duel.p4)


async def test_table_describes_each_system_in_a_line(game):
    said = (await game.p1.use("table")).said
    assert all(f"`{system}` · " in said for system in ("segments", "countdown", "osric", "2e", "bx"))


async def test_a_setting_applies_at_once(duel):
    await duel.gm.use("table", roll_at_once=True)
    await duel.gm.until(1, 9)
    assert "Round 2 · Initiative" in (await duel.gm.use("next")).shown


async def test_each_channel_and_thread_has_its_own_fight(duel):
    elsewhere = duel.gm.at(duel.guild.create_text_channel("other"))
    await elsewhere.use("init", foes="troll", rolls="troll 3")
    await elsewhere.use("next")
    assert (await elsewhere.clock(), await duel.gm.clock()) == ((1, 3, 6), (1, 0, 0))


async def test_a_player_records_a_hit_on_or_by_their_own_character(duel):
    await duel.p1.use("hit", target="Eirik")
    await duel.p1.use("declare melee", target="ogre")
    await duel.gm.use("next")
    await duel.p1.use("hit", target="ogre", damage=3)
    await duel.p2.refused("hit", target="ogre")
    assert len(await duel.gm.when("hit")) == 2


async def test_init_with_nothing_to_roll_shows_the_order_again(duel):
    await duel.gm.until(1, 4)
    answer = await duel.p1.use("init")
    assert "Round 1 · Initiative" in answer.shown
    assert answer.posted[0].attachments
    assert await duel.gm.clock() == (1, 4, 6)


async def test_allies_and_third_sides_can_be_added(duel):
    await duel.gm.use("add", foes="dog", side="Party", rolls="3")
    await duel.gm.use("add", foes="2 ghouls, wight", side="Undead", rolls="ghouls 1; wight 2")
    assert [await duel.gm.figure(name, "side") for name in ("Dog", "Wight")] == ["party", "undead"]
    assert await duel.gm.when("initiative", who="Ghoul 2", value=1) == [(1, 0, 0)]


async def test_autocomplete_offers_names_weapons_and_spells(duel):
    await duel.gm.use("add", foes="2 wolves")
    assert await duel.p1.suggestions("declare melee", "target") == [
        "Ogre",
        "Wolves",
        "Eirik",
        "Sessy",
        "Wolf 1",
        "Wolf 2",
    ]
    assert await duel.gm.suggestions("hit", "target", "Ogre, wolf2") == ["Ogre, Wolf 2"]
    assert await duel.p1.suggestions("declare wait", "who") == ["Eirik"]
    assert "long bow" in await duel.p1.suggestions("declare missile", "weapon", "bow")
    assert await duel.p1.suggestions("declare cast", "spell", "hold pe") == [
        "hold person (cleric)",
        "hold person (magic-user)",
    ]


async def test_a_name_is_only_text(game):
    name = "@everyone <@123> **x** [a](http://a.bc) '); DROP TABLE tables;--"
    joined = await game.p1.use("join", name=name)
    started = await game.gm.use("init", foes="ogre")
    assert game.pinged(joined) | game.pinged(started) == set()
    assert (
        "@\u200beveryone \\<@\u200b123\\> \\*\\*x\\*\\* \\[a\\](http\\://a\\.bc)"
        in started.posted[0].embeds[0].description
    )
    await game.gm.use("down", target=name)
    assert await game.gm.figure(name, "down")


async def test_roll_shows_each_die(game):
    assert (await game.p1.use("roll", dice="3D1 + 2")).shown == "🎲 3d1+2: 1 + 1 + 1 + 2 = 5"


async def test_help_explains_the_tables_own_system(game):
    assert "ten segments" in (await game.p1.use("help")).said
    await game.gm.use("table", system="countdown")
    assert "five beans" in (await game.p1.use("help")).said
    assert "stat block" in (await game.p1.use("help", topic="foes")).said


async def test_status_shows_ones_own_orders_and_the_picture(duel):
    await duel.p1.use("declare missile", weapon="dart", target="ogre")
    answer = await duel.p1.use("status")
    assert "Eirik: missile at Ogre (dart). Shoots in segments 2, 4 and 6." in answer.said
    assert "Eirik: missile in segments 2, 4 and 6" in answer.private[0].attachments[0].description
    assert "dart" in (await duel.gm.use("status")).said
    assert "dart" not in everything_in((await duel.p2.use("status")).private[0])


async def test_the_json_log_has_its_published_shape(duel):
    await duel.gm.use("set", who="ogre", hp=4, ac=6, move=9, thac0=19)
    await duel.p1.use("declare missile", target="ogre")
    await duel.gm.use("next")
    log = await duel.gm.log()
    assert (log["format"], log["system"], log["clock"]) == (1, "segments", {"round": 1, "segment": 2, "step": 6})
    ogre = {"name": "Ogre", "side": "foes", "down": False, "hp": 4, "ac": 6, "move": 9, "attacks": "1", "thac0": 19}
    assert log["combatants"][-1].items() >= ogre.items()
    lands = {
        "round": 1,
        "segment": 2,
        "step": 3,
        "kind": "missile_lands",
        "who": "Eirik",
        "target": "Ogre",
        "loses": [],
    }
    assert log["events"][-1].items() >= lands.items()


async def test_without_segments_the_log_counts_places_and_has_no_steps(game):
    await game.gm.use("table", system="countdown")
    await game.p1.use("join", name="John")
    await game.gm.use("init", foes="ghoul", rolls="John 1, ghoul 4")
    await game.gm.use("next")
    await game.gm.use("next")
    assert (await game.gm.when("melee"), await game.gm.clock()) == ([(1, 1, 0)], (1, 1, 0))


async def test_the_markdown_log_reads_as_the_story_and_outlasts_the_fight(duel):
    await duel.p1.use("declare melee", target="ogre")
    await duel.gm.until(1, 3)
    await duel.gm.use("down", target="ogre")
    await duel.gm.use("end")
    await duel.gm.use("add", foes="troll")
    story = (await (await duel.p2.use("log", ago=1)).file()).decode()
    told = [
        "## Round 1",
        "initiative 2",
        "*Segment 1 passes.*",
        "### Segment 2",
        "**Eirik** attacks **Ogre**",
        "is down",
        "3 segments",
    ]
    assert sorted(told, key=story.index) == told


async def test_before_the_roll_the_channel_sees_who_has_declared_but_not_what(game):
    await game.gm.use("table", system="countdown")
    await game.p1.use("join", name="John")
    await game.p2.use("join", name="Mark")
    await game.gm.use("add", foes="ghoul")
    await game.p1.use("declare melee", weapon="halberd")
    assert "Declare before you roll: Mark\n" in text_of(game.tracker)
    assert "halberd" not in everything_in(game.tracker)


async def test_a_group_whose_members_differ_gets_a_line_for_each_result(game):
    shown = (await game.gm.use("init", foes="2 orcs, 2 orcs init 2", rolls="orcs 4")).shown
    assert "` 2` Orcs 3 and 4 · typed\n` 4` Orcs 1 and 2 · typed\n" in shown


async def test_surprise_can_be_rolled_for_the_party_before_any_foe_is_named(game):
    await game.p1.use("join", name="Eirik")
    assert "Eirik: surprised for 1 segment" in (await game.gm.use("surprise", rolls="Eirik 1")).shown


async def test_an_empty_step_or_segment_says_so(duel):
    await duel.gm.use("next", by="step")
    assert "Nothing in step 2: spells start." in (await duel.gm.use("next", by="step")).shown
    await duel.gm.use("next", by="segment")
    assert "Eirik may act" in (await duel.gm.use("next", by="segment")).shown
    assert "Segment 3 passes." in (await duel.gm.use("next", by="segment")).shown


async def test_members_of_a_group_share_a_line_only_if_they_did_the_same(game):
    await game.gm.use("init", foes="3 ghouls attacks 3 routine")
    await game.gm.use("set", who="ghoul 3", attacks="2")
    assert "Ghouls 1 and 2 attack ×3\n⚔️ Ghoul 3 attacks ×2" in (await game.gm.use("next")).shown
