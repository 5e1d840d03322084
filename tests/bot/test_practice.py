"""The practice table, in a real browser."""

import os

import pytest
from playwright.async_api import expect

from bot.practice.server import set_table
from rules import SYSTEMS
from scripts.browser import CHROMIUM, Tab, chromium
from tests.game import text_of


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs chromium on the PATH")
async def test_a_gm_and_two_players_play_in_their_own_tabs():
    async with set_table() as practice, chromium() as browser:
        gm, eirik, sessy = [
            await Tab.open(browser, practice.preview.url, who) for who in ("GM", "Player 1", "Player 2")
        ]
        await gm.type("/init", foes="ogre", rolls="Eirik 6, Sessy 6, Reynaud 6, Maury 6, ogre 2")
        await eirik.type("/declare cast", spell="fireball")
        await expect(eirik.channel).to_contain_text("Starts in segment 6")

        await gm.click("Next")
        for tab in (gm, sessy):
            await expect(tab.channel).to_contain_text("Round 1 · Segment 2")
            await expect(tab.channel).to_contain_text("Ogre attacks")
        assert "fireball" not in await sessy.page.content()


@pytest.mark.parametrize("system", SYSTEMS)
async def test_it_starts_in_any_system_and_its_first_message_says_what_to_type(system):
    async with set_table(system) as practice:
        welcome = practice.channel.history()[0].content
        command = welcome.split("`/")[1].split("`")[0]
        await practice.members[0].slash(practice.channel, command, foes="4 orcs")
        assert "Viewing as" in welcome
        assert "Brother Reynaud" in text_of(practice.channel.history()[-1])


async def test_it_can_start_empty_and_serves_only_loopback():
    async with set_table(with_party=False) as practice:
        result = await practice.members[1].slash(practice.channel, "party show")
        assert "Nobody has joined" in text_of(result.response)
        assert practice.preview.url.startswith("http://127.0.0.1:")
