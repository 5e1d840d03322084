"""Random orders and commands, sensible or not, for a given fight."""

from hypothesis import strategies as st

from rules import SYSTEMS, Foes, Pace, commands, orders

# A seeded generator, because strategies built afresh for each state of a fight make the tests ten times slower.
whims = st.randoms(use_true_random=True)


def some_of(whim, encounter, least=0, most=2, visible=False):
    ids = [c.id for c in encounter.combatants if not (visible and c.hidden)]
    return tuple(whim.sample(ids, whim.randint(least, most)))


def order_for(whim, encounter):
    lacks = SYSTEMS[encounter.system].lacks
    timing = {
        "at": None if "at" in lacks else whim.choice([None, None, whim.randint(1, 10)]),
        "modifier": None if "modifier" in lacks else whim.choice([None, whim.randint(-2, 2)]),
    }
    targets = some_of(whim, encounter, visible=True)
    feet = whim.choice([None, 3, 12, 40, 300])
    blade = whim.choice([None, "dagger", "spear", "two-handed sword"])
    bow = whim.choice([None, "dart", "long bow", "heavy crossbow"])
    return whim.choice(
        [
            orders.Melee(targets=targets, weapon=blade, vermin="vermin" not in lacks and whim.random() < 0.3, **timing),
            orders.Missile(targets=targets, weapon=bow, **timing),
            orders.Cast(spell=whim.choice(["sleep", "fireball", "bless"]), targets=targets, **timing),
            orders.Move(feet=feet, pace=whim.choice(list(Pace)), targets=targets, **timing),
            orders.Charge(targets=some_of(whim, encounter, 1, visible=True), feet=feet, weapon=blade, **timing),
            orders.Hold(weapon=bow),
            orders.Loose(targets=targets),
            orders.Other(text="bars the door", time=whim.choice([None, 2, 12])),
            orders.Drop(),
            orders.Wait(),
        ]
    )


def command_for(whim, encounter):
    who, one = some_of(whim, encounter, 1), some_of(whim, encounter, 1, 1)
    does = whim.choice(["stops", "hastes", "slows"])
    if whim.random() < 0.6:
        return commands.Declare(who=whim.choice([who, one]), order=order_for(whim, encounter))
    return whim.choice(
        [
            commands.Hit(targets=who, damage=whim.choice([None, 0, 3, 6])),
            commands.Down(targets=one),
            commands.Heal(targets=who),
            commands.Remove(who=one),
            commands.RollInitiative(who=whim.choice([None, who])),
            commands.RollAttacks(),
            commands.Concentrate(who=who, passed=whim.random() < 0.5),
            commands.Set(who=who, initiative=whim.randint(0, 10)),
            commands.AddEffect(name=does, length=whim.randint(1, 15), unit="segment", who=who, does=does),
            commands.Add(foes=(Foes(name="wolves", count=2),)),
        ]
    )
