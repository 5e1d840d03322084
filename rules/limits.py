"""The largest inputs accepted. Each is well above what a table needs."""

COMBATANTS = 300
PARTY = 250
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
SPELLS_KNOWN = 25
NOTE = 1000
FIGHT_LENGTH = 500_000  # commands and events
# So that one table holds up no other, a command does this much and leaves the rest for the next.
ROLLS_AT_ONCE = 200
EVENTS_AT_ONCE = 400
CROWD = 100  # more than this, with any distance between them, are played one slot at a time
CHANGES_AT_ONCE = 1000  # of hit points, as time passes between fights
