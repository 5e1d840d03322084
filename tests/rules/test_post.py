"""A fight by post always comes to a stop where someone is asked, whatever is ordered."""

from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings

from rules import SYSTEMS, Refusal, commands
from tests.fight import Fight, LoadedDice
from tests.random_commands import command_for, generators

ARMED = {"hp": 60, "ac": 8, "thac0": 12, "damage": "any: 1d6"}


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=settings().max_examples // 8, phases=[Phase.generate])
@given(chance=generators)
def test_playing_on_never_crosses_a_rounds_opening_and_always_gets_there(system, chance):
    fight = Fight(system, pace="post", dice=chance.choice(["real", "ask", "players", "auto"]))
    fight.dice = LoadedDice(chance.randbytes(4))
    fight.join("Eirik", attacks=2, **ARMED)
    fight.join("Sessy", weapon="dart", **ARMED)
    fight.add("Orcs", 2, distance=30, **ARMED)
    fight.add("Witch", caster=True, **ARMED)
    for _ in range(3):
        number = fight.view().round
        for _ in range(60):
            if chance.random() < 0.4:
                with suppress(Refusal):
                    fight.do(command_for(chance, fight.encounter))
            call = fight.view().call
            if call.decided or (call.opening and fight.view().round > number):
                break
            if call.open and chance.random() < 0.5:
                fight.do(commands.Ready(who=call.awaited, gm=call.gm, round=fight.view().round))
            else:
                fight.do(commands.PlayOn(overdue=chance.random() < 0.5))
        assert call.decided or (call.opening, fight.view().round) == (True, number + 1)


def test_what_someone_who_has_left_still_owes_falls_to_the_gm():
    fight = Fight("bx", pace="post", dice="players")
    fight.join("Eirik", **ARMED)
    fight.join("Sessy", **ARMED)
    fight.add("Orc", **ARMED)
    fight.do(commands.Save(who=fight.ids("Eirik"), against="poison"))
    fight.do(commands.Remove(who=fight.ids("Eirik")))
    assert fight.ids("Eirik")[0] not in fight.view().call.awaited
