"""What an action comes to: a reply, a recorded step, and perhaps news."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.render import tracker
from bot.render.messages import Reply
from bot.render.news import Announcement, News, Whisper
from bot.store import steps
from bot.transaction.table import Table
from rules import BOOKKEEPING, Encounter, Event, Kind, Party, Phase, commands


@dataclass
class Outcome:
    reply: Reply | None = None
    announcement: Announcement | None = None
    news: News | None = None
    whisper: Whisper | None = None
    stop: int = 0  # the moment that its prompts and forms belong to

    @cached_property
    def post(self) -> tracker.Post | None:
        return tracker.post(self.news) if self.news else None


def conclude(table: Table, outcome: Outcome, on_its_way: Callable[[int], bool]) -> Outcome:
    """Record what an action did, and work out what the channel and the GM must hear of it."""
    events, changed = table.events, bool(table.applied)
    advanced = any(isinstance(command, commands.Next) for command in table.applied)
    moved_on = changed and (advanced or position(table.before) != position(table.party))
    if moved_on:
        row = table.edit()
        row.stop += 1
        if table.fighting != bool(table.before.running_fight):
            row.since = row.stop
    told = moved_on or any(_is_told(event, table.party.fight) for event in events)
    if changed and table.is_gm:
        outcome.whisper = _whisper(table, events if advanced else [])
    step = table.record(table.seat.user, undoable=table.is_gm, unshown=told)
    missed = steps.unshown(table.db, table.key, besides=lambda other: other == step or on_its_way(other))
    if told or missed or outcome.announcement:
        if step is None:
            table.edit().revision += 1
        outcome.news = _news(table, outcome.announcement, [*(e for batch in missed.values() for e in batch), *events])
        outcome.news.missed = list(missed)
        outcome.news.steps = [*missed, step] if step and told else list(missed)
    elif changed and _tracker_differs(table, events):
        posted = table.row.tracker
        if posted and posted.stop == table.row.stop:
            outcome.news = _news(table, None, [])
            outcome.news.redraw = posted
    outcome.stop = table.row.stop
    table.close()
    return outcome


def position(party: Party) -> object:
    fight = party.running_fight
    return fight and (fight.phase, fight.clock, fight.beat)


def _is_told(event: Event, encounter: Encounter | None) -> bool:
    """Rolls still coming in only change the tracker, so that Roll stays under everyone's finger."""
    coming_in = event.kind is Kind.INITIATIVE and encounter is not None and encounter.phase is Phase.ROLLING
    return not (event.hidden or event.kind in BOOKKEEPING or coming_in)


def _tracker_differs(table: Table, events: Sequence[Event]) -> bool:
    """A cheap look first, because most private declarations change nothing that the channel sees."""
    before, after = table.before.running_fight, table.party.running_fight
    if not (before and after):
        return False
    if before.pause != after.pause or any(not event.hidden or event.kind is Kind.SET for event in events):
        return True
    return any(
        was.rolled != now.rolled or (was.declared != now.declared and (now.called or after.phase is Phase.ROLLING))
        for was, now in zip(before.combatants, after.combatants, strict=False)
        if was is not now and not now.hidden
    )


def _whisper(table: Table, events: Sequence[Event]) -> Whisper | None:
    encounter = table.party.running_fight
    if encounter is None:
        return None
    unseen = [event for event in events if event.hidden and event.kind is not Kind.INITIATIVE]
    morale = encounter.morale_checks[encounter.morale_told :]
    if morale:
        table.party = table.party.but(fight=encounter.but(morale_told=len(encounter.morale_checks)))
    return Whisper(encounter, unseen, morale) if unseen or morale else None


def _news(table: Table, announcement: Announcement | None, events: list[Event]) -> News:
    row, kinds = table.row, {event.kind for event in events}
    encounter = table.party.fight if Kind.ENDED in kinds and table.party.fight else table.party.scene
    news = News(
        table.key, encounter, row.stop, row.revision, table.settings.pings, announcement or Announcement(), events
    )
    if encounter.phase is Phase.PLAYING and Kind.ROUND_OPENED in kinds:
        news.announcement.show_order = True
    if Kind.ENDED in kinds:
        news.history = steps.events(table.db, table.key)
    elif news.announcement.show_order:
        news.history = steps.events(table.db, table.key, since_round=encounter.clock.round + 1)
    return news
