"""/log: a fight as JSON for programs, or as Markdown for people."""

import gzip
import json
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.render import story, summary
from rules import BOOKKEEPING, Combatant, Event, Kind, Moment, View

FORMAT = 1
_ATTACKS = (Kind.MELEE, Kind.MISSILE_FIRED, Kind.MISSILE_LANDS)
_FIELDS = {
    *("target", "loses", "ac", "weapon", "spell", "pace", "value", "segments"),
    *("damage", "hp", "text", "reason", "working"),
}


def _time(moment: Moment) -> dict[str, int]:
    return {"round": moment.round, "segment": moment.slot, "step": moment.step}


def _combatant(c: Combatant) -> dict[str, Any]:
    figures = {
        "hp": c.hp,
        "ac": c.figures.ac,
        "move": c.figures.move,
        "attacks": c.figures.attacks,
        "thac0": c.figures.thac0,
    }
    secret = c.veiled and c.owner is None
    public = {"name": c.name, "side": c.side, "down": c.down, "removed": c.gone, "condition": c.condition}
    return public | (dict.fromkeys(figures) if secret else figures)


def _event(view: View, event: Event) -> dict[str, Any]:
    always: dict[str, Any] = {"target": None, "loses": []} if event.kind in _ATTACKS else {}
    details = event.model_dump(mode="json", include=_FIELDS, exclude_none=True)
    return _time(view.when(event)) | {"kind": event.kind.value, "who": event.who} | always | details


def as_json(view: View, events: Sequence[Event]) -> bytes:
    log = {
        "format": FORMAT,
        "system": view.system.key,
        "clock": _time(view.clock),
        "combatants": [_combatant(c) for c in view.everyone],
        "events": [_event(view, event) for event in events if event.kind not in BOOKKEEPING],
    }
    return json.dumps(log, ensure_ascii=False, indent=1).encode()


def as_markdown(view: View, events: Sequence[Event]) -> bytes:
    out = ["# The fight"]
    reached = 0

    def chapter(event: Event) -> int:
        nonlocal reached
        reached = max(reached, event.at.round)
        return reached

    for number, part in groupby(events, chapter):
        out += ["", f"## {story.round_name(number) if number else 'The encounter'}", ""]
        for line in story.tell(view, list(part), whole=True):
            heading = re.fullmatch(r"__(.*)__", line)
            out += (
                ["", f"### {heading[1]}", ""] if heading else ["", line, ""] if line.startswith("*") else [f"- {line}"]
            )
    if any(event.kind is Kind.ENDED for event in events):
        out += ["", "## The end", "", *(f"- {line}" for line in summary.summary_lines(view, events))]
    return (re.sub(r"\n{3,}", "\n\n", "\n".join(out)).strip() + "\n").encode()


def packed(file: tuple[str, bytes]) -> tuple[str, bytes]:
    """For a log too large for Discord as it is."""
    return f"{file[0]}.gz", gzip.compress(file[1])
