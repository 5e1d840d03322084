"""Events as the story of a stop, or of a whole fight."""

from collections.abc import Sequence
from itertools import groupby

from bot.render.lines import lines
from bot.render.text import bold, by_group
from rules import BOOKKEEPING, Event, Kind, Slot, View
from rules.words import capital, listed


def slots(names: Sequence[Slot], *, span: bool = False) -> str:
    """ "segments 4, 6 and 8", or with `span`, "segments 1–3"."""
    nouns = {slot.label.removesuffix(slot.column) for slot in names}
    if len(names) < 2 or len(nouns) > 1 or not all(slot.label.endswith(f" {slot.column}") for slot in names):
        return listed(slot.label for slot in names)
    numbers = f"{names[0].column}–{names[-1].column}" if span else listed(slot.column for slot in names)
    return f"{nouns.pop().strip()}s {numbers}"


def round_name(number: int) -> str:
    return f"Round {number}" if number else "Surprise"


def slot_title(number: int, slot: Slot) -> str:
    return f"Round {number} · {capital(slot.label)}" if number else capital(slot.label)


def tell(view: View, events: Sequence[Event], *, whole: bool = False) -> list[str]:
    """One slot is told under its steps, and several under their own names. `whole` is for the log."""
    parts = [(key, list(part)) for key, part in groupby(events, lambda e: e.at[:2] if e.slot else None)]
    busy = {key for key, part in parts if key and any(event.kind not in BOOKKEEPING for event in part)}
    told: list[str] = []
    quiet: list[Slot] = []
    headed = None
    for key, part in parts:
        slot = part[-1].slot
        if slot and all(event.kind in BOOKKEEPING for event in part):
            if key in busy:
                continue
            still_open = view.in_slot and part is parts[-1][1] and not whole
            up = [] if whole or still_open or part is not parts[-1][1] else _up(part)
            quiet += [] if still_open or up else [slot]
            told += _passing(view, quiet) + up if up else []
            continue
        told += _passing(view, quiet)
        if slot and (whole or len(busy) > 1):
            told += [f"__{capital(slot.label)}__"] if key != headed else []
            told += _by_step(view, part, headings=False)
            headed = key
        elif slot:
            told += _by_step(view, part, headings=True)
        else:
            told += lines(view, part)
    return told + _passing(view, quiet)


def _passing(view: View, quiet: list[Slot]) -> list[str]:
    """Empty slots pass in one line. This empties the list."""
    line = f"*{capital(slots(quiet, span=view.system.segmented))} pass{'es' if len(quiet) == 1 else ''}.*"
    passed = [line] if quiet else []
    quiet.clear()
    return passed


def _up(events: Sequence[Event]) -> list[str]:
    names = by_group((event.group, event.who) for event in events if event.kind is Kind.UP and event.who)
    return [f"▶️ {bold(name)} may act" for name in names]


def _by_step(view: View, events: Sequence[Event], *, headings: bool) -> list[str]:
    told = []
    for step, part in groupby((event for event in events if event.kind not in BOOKKEEPING), lambda e: e.at.step):
        happened = list(part)
        effects_only = all(event.kind is Kind.EFFECT_ENDED for event in happened)
        if headings and view.system.steps and not effects_only:
            told.append(f"__{view.system.steps[step - 1]}__")
        told += lines(view, happened)
    return told
