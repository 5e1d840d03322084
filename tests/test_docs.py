"""The manual stays true."""

import doctest
import re
from pathlib import Path

import pytest

from rules import SYSTEMS
from scripts import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def test_the_command_reference_is_not_stale():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run: python -m scripts.reference"


def test_every_command_and_option_has_a_description_that_discord_shows_whole():
    for command in reference.commands():
        for described in (command, *command.parameters):
            assert 8 < len(described.description) <= 100, (command.qualified_name, described.name)
            assert not described.description.endswith("…")


def test_the_example_of_the_rules_without_discord_runs():
    result = doctest.testfile(str(ROOT / "docs" / "architecture.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 5) == (0, True)


def test_the_players_guide_fits_in_one_discord_message():
    assert len((ROOT / "docs" / "players.md").read_text(encoding="utf-8")) <= 2000


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_has_a_page(system):
    assert f"/table system:{system}" in (ROOT / "docs" / "rules" / f"{system}.md").read_text(encoding="utf-8")


def test_no_link_between_pages_is_broken():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
