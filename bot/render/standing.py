"""How things stand: the fields under the tracker's story."""

from collections.abc import Iterable

from bot.render import initiative
from bot.render.text import bold, by_group, escape, fit
from rules import Combatant, Phase, Upcoming, View
from rules.words import capital

FIELD = 560  # five of these fit beside a full story
STOPS_AHEAD = 2
HURT = "Casualties"


def names(combatants: Iterable[Combatant], limit: int = FIELD - 100) -> str:
    return fit([escape(name) for name in by_group((c.group, c.name) for c in combatants)], limit)


def victors(view: View) -> bool:
    """Whether a fight between sides has only one left in sight."""
    return len({c.side for c in view.combatants if c.standing}) < 2 <= len({c.side for c in view.everyone})


def fields(view: View, upcoming: list[Upcoming]) -> list[tuple[str, str]]:
    if not view.running:
        return []
    found = [
        ("Paused", _pause(view)),
        *(_rolling(view) if view.phase is Phase.ROLLING else [("Up next", _up_next(view, upcoming))]),
        ("Under way", fit(_under_way(view), FIELD, "\n")),
        (HURT, fit(_hurt(view), FIELD, " · ")),
    ]
    return [(name, text) for name, text in found if text]


def _pause(view: View) -> str:
    """It never names a secret reason."""
    said = []
    if awaited := view.awaited:
        choice = "to loose or keep holding" if all(c.holding for c in awaited) else "to declare"
        said.append(f"Waiting for **{names(awaited, 300)}** {choice}.")
    if shaken := view.shaken:
        said.append(f"GM: does **{names(shaken, 150)}** keep concentrating?")
    elif view.needs_ruling:
        said.append("GM: record any hits, then press Next.")
    return "\n".join(said) or ("The GM presses Next to play on." if view.paused else "")


def _rolling(view: View) -> list[tuple[str, str]]:
    rollers = view.rollers
    done = []
    for roller in rollers:
        if roller.rolled:
            c = roller.members[0]
            how = initiative.result(c)
            value = (
                f" `{c.initiative.value}`" if c.initiative and not view.system.initiative_by_side(view.options) else ""
            )
            done.append(f"{bold(roller.name)}{value}" + (f" *{how}*" if how else ""))
    missing = [escape(roller.name) for roller in rollers if not roller.rolled]
    rolls = [fit(done, FIELD - 220, "\n"), f"To roll: {fit(missing, 200)}" if missing else ""]
    found = [(f"Initiative for round {view.round}", "\n".join(filter(None, rolls)))]
    if view.system.declares_first:
        players = [c for c in view.combatants if c.standing and c.owner is not None]
        marks = [f"{'✅' if c.declared else '▫️'} {escape(c.name)}" for c in players]
        found.insert(0, (view.system.before_the_roll, fit(marks, FIELD, "  ")))
    return found


def _up_next(view: View, upcoming: list[Upcoming]) -> str:
    if victors(view):
        return "Only one side is left standing."
    idle = view.idle
    # Those who are awaited, or free to act at any time, are named as such and not again for this slot.
    named = {c.group or c.name for c in (*view.awaited, *idle)}
    upcoming = [
        stop._replace(names=left)
        for stop in upcoming
        if (left := tuple(name for name in stop.names if stop.slot != view.slot or name not in named))
    ]
    each = (FIELD - 150) // max(1, len(upcoming)) - 30
    said = [f"**{capital(stop.slot.label)}:** {fit([escape(name) for name in stop.names], each)}" for stop in upcoming]
    if idle:
        said.insert(0, f"**Any time:** {names(idle, 120)}")
    return "\n".join(said) or ("The round's end." if view.round else "Round 1.")


def _under_way(view: View) -> list[str]:
    standing = [c for c in view.combatants if c.standing]
    states = (
        ("✨ Casting", [c for c in standing if c.casting]),
        ("🏹 Holding a shot", [c for c in standing if c.holding]),
        ("❗ Surprised", [c for c in standing if c.surprised and view.surprise_left(c)]),
    )
    said = [f"{state}: {names(who, 150)}" for state, who in states if who]
    for effect, ticks in view.effects:
        who = names((c for c in view.named(effect.who) if c.standing), 150)
        said.append(f"⏳ {bold(effect.name)}{who and f' on {who}'}: {view.span(ticks)} left")
    return said


def health(c: Combatant) -> str:
    if c.hp is None or c.gone:
        return c.condition
    return f"{c.hp}/{c.figures.hp} hp" + (f", {c.condition}" if c.down else "")


def _hurt(view: View) -> list[str]:
    alike: dict[str, list[Combatant]] = {}
    for c in view.combatants:
        if c.hurt or c.down:
            alike.setdefault(health(c), []).append(c)
    return [f"{names(who, 200)}: {state}" for state, who in alike.items()]
