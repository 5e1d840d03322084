import pytest

from bot.parsing import names, numbers
from rules import Refusal


@pytest.fixture
def choices(fight):
    for name in ("Brother Reynaud", "Björn Øye", "Eirik, son of Erling", "Брат"):
        fight.join(name)
    fight.add("Orcs", 11)
    fight.add("Ogre")
    fight.down("Orc 3")
    return names.among(fight.encounter.combatants)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("reynaud", ["Brother Reynaud"]),
        ("  BROTHER   rey", ["Brother Reynaud"]),
        ("bjorn oye", ["Björn Øye"]),
        ("брат", ["Брат"]),
        ("orc1", ["Orc 1"]),
        ("or 1; og,", ["Orc 1", "Ogre"]),
        ("Orc 3", ["Orc 3"]),
        ("Eirik, son of Erling", ["Eirik, son of Erling"]),
        *[(group, [f"Orc {n}" for n in range(1, 12) if n != 3]) for group in ("orcs", "the orcs", "orc")],
    ],
)
def test_names_are_forgiving(choices, typed, meant):
    assert [c.name for c in names.pick_all(typed, choices)] == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("raynaud", "Did you mean Brother Reynaud?"), ("b", "could be"), ("orc 12", "Nobody"), (",", "Give a name")],
)
def test_a_miss_says_what_to_do(choices, typed, advice):
    with pytest.raises(Refusal) as refusal:
        names.pick_all(typed, choices)
    assert advice in str(refusal.value)


@pytest.mark.parametrize("typed", ["ogre 4, Orc 2 1", "ogre=4; orc2:1", "Ogre = 4,Orc 2: 1.", "4 ogre, orc 2 1"])
def test_rolls_take_any_separator(choices, typed):
    assert [(c.name, face) for c, face in numbers.numbered(typed, choices, (), "")] == [("Ogre", 4), ("Orc 2", 1)]


def test_rolls_without_commas_ask_for_them(choices):
    with pytest.raises(Refusal, match="comma"):
        numbers.numbered("ogre 4 reynaud 2", choices, (), "")
