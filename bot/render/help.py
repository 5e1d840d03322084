"""/help: short guides, which fit the table's system and settings."""

from collections.abc import Callable

from bot.render.messages import Reply, show
from bot.store.channels import TableSettings
from rules import SYSTEMS

_DICE = {
    "real": "At this table everyone rolls real dice, and records what hits.",
    "ask": "Give `thac0` and `damage`, and a target's `ac`, and each attack gets a **d20** button.",
    "players": "With figures, foes' attacks roll themselves. Players press **d20**, or Next rolls for them.",
    "auto": "With figures, every attack rolls itself.",
}


def _player(settings: TableSettings) -> list[str]:
    system = SYSTEMS[settings.system]
    seen_by = "the party and the GM see" if settings.options.share_orders else "you and the GM see"
    declare = f"Press **Attack** to attack, or **Declare** for anything else. Only {seen_by} your order."
    roll = "Press **Roll** when a round begins, or type your own die with `/init rolls:4`."
    if system.declares_first:
        roll = f"{system.before_the_roll}: then press **Roll**, or type your own die with `/init rolls:4`."
    return [
        "Press **Join**, or use `/join` to give figures too. Only a name is needed.",
        *((declare, roll) if system.declares_first else (roll, declare)),
        "You are pinged when you are up. " * settings.pings + "`/status` shows your orders and the round.",
    ]


def _gm(settings: TableSettings) -> list[str]:
    system = SYSTEMS[settings.system]
    if "surprise" in system.lacks:
        start = "Start with `/add foes:4 orcs`. When everyone has declared, **Next** rolls initiative."
    elif system.declares_first:
        start = "Start with `/surprise foes:4 orcs`, or `/add foes:…` for no surprise. Let everyone declare first."
    else:
        start = "Start with `/surprise foes:4 orcs`, or `/init foes:…` for no surprise."
    return [
        start,
        "Press **Next** to play on. It stops when something happens or someone must decide.",
        "Press **Record hit/down** for results. **Declare** opens your screen, for orders to foes and absent players.",
        "**Undo** takes back your last step, `/set` overrides anything, and `/end` sums up.",
        "`/table` chooses the system and the house rules.",
    ]


def _foes(settings: TableSettings) -> list[str]:
    return [
        "List them: `4 orcs distance 60, ogre hp 19 ac 5 move 9, shaman caster hidden`.",
        'Or paste a stat line: `4 orcs (AC 6; MV 9"; HD 1; hp 5, 4, 6, 3; #AT 1; D 1-8)`.',
        "`hidden` foes wait unseen, a `caster` waits for your order, and a `routine` makes all its attacks at once.",
        "`/prepare` saves foes under a name, to use later wherever foes are asked for.",
    ]


def _hit_points(settings: TableSettings) -> list[str]:
    at_nought = "a character at 0 is dying until −10" if settings.options.dying else "0 is down"
    return [
        f"All of this is optional. Give `hp` and damage is tracked; {at_nought}.",
        _DICE[settings.options.who_rolls] + " `/table dice:` changes that.",
        "Wounds last from fight to fight, until `/heal`.",
        "`/effect add` times a spell or condition, and can stop, haste or slow.",
    ]


TOPICS: dict[str, tuple[str, Callable[[TableSettings], list[str]]]] = {
    "player": ("Playing", _player),
    "gm": ("Running a fight", _gm),
    "foes": ("Naming foes", _foes),
    "hit points": ("Hit points", _hit_points),
}


def guide(settings: TableSettings, topic: str | None, *, gm: bool) -> Reply:
    system = SYSTEMS[settings.system]
    rules = [f"__This table's rules: {system.key}__", *(f"- {point}" for point in system.guide_for(settings.options))]
    if topic == "rules":
        return show("The rules", rules)
    title, points = TOPICS[topic or ("gm" if gm else "player")]
    more = ["", *rules, "", "More: `/help` with the topic `player`, `gm`, `foes` or `hit points`."]
    return show(title, [*(f"- {point}" for point in points(settings)), *([] if topic else more)])
