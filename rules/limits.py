"""The largest inputs accepted. Each is well above what a table needs."""

COMBATANTS = 300
NAME = 80
TEXT = 200
DICE = 100
SIDES = 1000
ATTACKS = 20
EFFECTS = 50
FEET = 5000
CASTING_TIME = 100
DURATION = 100_000
HIT_POINTS = 9999
REMEMBERED = 12
