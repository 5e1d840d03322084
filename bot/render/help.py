"""/help: short guides."""

from bot.render.messages import Reply, show
from rules import System

TOPICS = {
    "player": (
        "Playing",
        "Press **Join**, or use `/join` to give figures too. Only a name is needed.",
        "Press **Roll** when a round begins, or type your own die with `/init rolls:4`.",
        "Press **Attack** to attack, or **Declare** for anything else. Only you and the GM see your order.",
        "You are pinged when you are up. `/status` shows your orders and the round.",
    ),
    "gm": (
        "Running a fight",
        "Start with `/surprise foes:4 orcs`, or `/init foes:…` to skip surprise, or `/add foes:…` to roll nothing yet.",
        "Press **Next** to play on. It stops when something happens or someone must decide.",
        "Record results with **Hit** and **Down**. **Declare** gives orders to foes and to absent players' characters.",
        "**Undo** takes back your last step, `/set` overrides anything, and `/end` sums up.",
        "`/table` chooses the system and the house rules.",
    ),
    "foes": (
        "Naming foes",
        "List them: `4 orcs distance 60, ogre hp 19 ac 5 move 9, shaman caster hidden`.",
        'Or paste a stat line: `4 orcs (AC 6; MV 9"; HD 1; hp 5, 4, 6, 3; #AT 1; D 1-8)`.',
        "`hidden` foes wait unseen, a `caster` waits for your order, and a `routine` makes all its attacks at once.",
        "`/prepare` saves foes under a name, to use later wherever foes are asked for.",
    ),
    "hit points": (
        "Hit points",
        "All of this is optional. Give `hp` and damage is tracked; 0 is down.",
        "Give `thac0` and `damage`, and a target's `ac`, and each attack gets a **Throw d20** button.",
        "`/table auto_attacks:true` rolls them unasked. With `/next by:round`, that suits play by post.",
        "`/effect add` times a spell or condition, and can stop, haste or slow.",
    ),
}


def guide(system: System, topic: str | None, *, gm: bool) -> Reply:
    if topic in TOPICS:
        title, *points = TOPICS[topic]
        return show(title, (f"- {point}" for point in points))
    rules = ["", f"__This table's rules: {system.key}__", *(f"- {point}" for point in system.guide)]
    if topic:
        return show("The rules", rules)
    title, *points = TOPICS["gm" if gm else "player"]
    more = "More: `/help` with the topic `player`, `gm`, `foes` or `hit points`."
    return show(title, [*(f"- {point}" for point in points), *rules, "", more])
