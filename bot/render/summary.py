"""The end of a fight."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.render.messages import ENDED, cards
from bot.render.text import by_group, escape
from bot.store.channels import Card
from rules import Combatant, Event, Kind, View
from rules.words import counted

_PER_LINE = 12


def game_time(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    return " ".join(counted(n, unit) for n, unit in ((minutes, "minute"), (seconds, "second")) if n) or "no time"


def length(view: View, ended: Event) -> str:
    time = view.system.time
    played = counted((ended.segments or 0) // time.grain, time.unit)
    return f"It lasted **{played}**: {game_time(ended.value or 0)} in the game."


def summary(view: View, history: Sequence[Event]) -> list[Card]:
    return cards("The fight is over", summary_lines(view, history), ENDED)


def _names(combatants: Iterable[Combatant]) -> list[str]:
    return by_group((c.group, c.name) for c in combatants)


def summary_lines(view: View, history: Sequence[Event]) -> list[str]:
    spells = [
        f"{event.spell or 'a spell'} ({event.who}{', lost' if event.kind is Kind.SPELL_LOST else ''})"
        for event in history
        if event.kind in (Kind.SPELL_CAST, Kind.SPELL_LOST)
    ]
    shots = Counter((event.group or event.who, event.weapon) for event in history if event.kind is Kind.MISSILE_FIRED)
    fell = {event.who_id for event in history if event.kind is Kind.DOWN}
    died = fell | {event.who_id for event in history if event.kind is Kind.BLED}
    lists = {
        "Fell": _names(c for c in view.everyone if c.id in fell),
        "Dying": _names(c for c in view.everyone if c.bleeding),
        "Dead": _names(c for c in view.everyone if c.dead and c.id in died),
        "Left the fight": _names(c for c in view.everyone if c.gone and not c.down),
        "Spells spent": [spell + (f" ×{n}" if n > 1 else "") for spell, n in Counter(spells).items()],
        "Missiles used": [f"{weapon or 'shot'} ×{n} ({who})" for (who, weapon), n in shots.items()],
    }
    told = [length(view, event) for event in history if event.kind is Kind.ENDED]
    for title, items in lists.items():
        for start in range(0, len(items), _PER_LINE):
            told.append(
                (f"**{title}:** " if not start else "") + " · ".join(map(escape, items[start : start + _PER_LINE]))
            )
    return told
