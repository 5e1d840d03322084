"""Whatever a release made public is still there."""

import importlib
import json
from pathlib import Path

import pytest

import rules
from tests.released.surface import breaks, surface

RELEASES = sorted(Path(__file__).parent.glob("format-*"))
RELEASED_MODULES = """
clock combatant commands dice encounter engine errors events figures forecast limits model options orders play secrets
timeline view words reference.spells reference.weapons handlers.attack_rolls handlers.declaring handlers.effects
handlers.ending handlers.harm handlers.initiative handlers.morale handlers.overrides handlers.pauses handlers.roster
handlers.sequence handlers.surprise handlers.throws systems.bx systems.countdown systems.osric systems.protocol
systems.second_edition systems.segments.attacks systems.segments.forbidden systems.segments.initiative
systems.segments.missiles systems.segments.movement systems.segments.spells systems.shared.attacks
systems.shared.charges systems.shared.counted systems.shared.locks systems.shared.movement systems.shared.segmented
systems.shared.spells
"""


@pytest.mark.parametrize("part", ["commands", "command line", "settings", "rules"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_nothing_public_is_lost_or_changed(release, part):
    was = json.loads((release / "surface.json").read_text(encoding="utf-8"))[part]
    assert was
    assert list(breaks(was, json.loads(json.dumps(surface()[part])))) == []


def test_the_comparison_notices_each_kind_of_break():
    was = {"hit": {"damage": {"type": "integer", "required": False, "choices": [1, 2]}}, "end": {}}
    now = {"hit": {"damage": {"type": "string", "required": True, "choices": [1]}, "why": {"required": True}}}
    assert len(list(breaks(was, now))) == 5


def test_every_released_module_of_the_rules_can_be_imported():
    assert all(importlib.import_module(f"rules.{name}") for name in RELEASED_MODULES.split())


def test_a_view_keeps_the_attributes_that_it_is_given_when_made():
    names = ("viewer", "system", "options", "phase", "moment", "slot", "paused", "in_slot", "needs_ruling")
    assert [name for name in names if not hasattr(rules.View(rules.Encounter()), name)] == []
