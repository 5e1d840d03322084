"""What an action comes to: a reply, a recorded step, and perhaps news."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.render import tracker
from bot.render.messages import Reply
from bot.render.news import Announcement, News, Whisper
from bot.store import fights
from bot.transaction.table import Table
from rules import BOOKKEEPING, Encounter, Event, Kind, Phase, commands


@dataclass
class Outcome:
    reply: Reply | None = None
    announcement: Announcement | None = None
    lasting: bool = False  # a change to the party, which undo applies again even if a GM made it
    news: News | None = None
    whisper: Whisper | None = None

    @cached_property
    def post(self) -> tracker.Post | None:
        return tracker.post(self.news) if self.news else None


def conclude(table: Table, outcome: Outcome, on_its_way: Callable[[int], bool]) -> Outcome:
    """Record what an action did, and work out what the channel and the GM must hear of it."""
    events, changed = table.events, bool(table.applied)
    advanced = any(isinstance(command, commands.Next) for command in table.applied)
    moved_on = changed and (advanced or _position(table.before) != _position(table.encounter))
    if moved_on:
        table.edit().stop += 1
    told = moved_on or any(_is_told(event, table.encounter) for event in events)
    if changed and table.is_gm:
        outcome.whisper = _whisper(table, events if advanced else [])
    step = table.record(user=table.seat.user, undoable=table.is_gm and not outcome.lasting, unshown=told)
    missed = fights.unshown(table.db, table.key, besides=lambda other: other == step or on_its_way(other))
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
    table.close()
    return outcome


def _position(encounter: Encounter | None) -> object:
    return encounter and (encounter.phase, encounter.clock, encounter.beat)


def _is_told(event: Event, encounter: Encounter | None) -> bool:
    """Rolls still coming in only change the tracker, so that Roll stays under everyone's finger."""
    coming_in = event.kind is Kind.INITIATIVE and encounter is not None and encounter.phase is Phase.ROLLING
    return not (event.hidden or event.kind in BOOKKEEPING or coming_in)


def _tracker_differs(table: Table, events: Sequence[Event]) -> bool:
    """A cheap look first, because most private declarations change nothing that the channel sees."""
    before, after = table.before, table.encounter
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
    encounter = table.encounter
    if encounter is None:
        return None
    unseen = [event for event in events if event.hidden and event.kind is not Kind.INITIATIVE]
    morale = encounter.morale_checks[encounter.morale_told :] if table.fighting else ()
    if morale:
        table.encounter = encounter.but(morale_told=len(encounter.morale_checks))
    return Whisper(encounter, unseen, morale) if unseen or morale else None


def _news(table: Table, announcement: Announcement | None, events: list[Event]) -> News:
    row, encounter = table.row, table.encounter
    news = News(
        table.key, encounter, row.stop, row.revision, table.settings.pings, announcement or Announcement(), events
    )
    kinds = {event.kind for event in events}
    if encounter and encounter.phase is Phase.PLAYING and Kind.ROUND_OPENED in kinds:
        news.announcement.show_order = True
    if Kind.ENDED in kinds:
        news.history = fights.events(table.db, table.key)
    elif encounter and news.announcement.show_order:
        news.history = fights.events(table.db, table.key, since_round=encounter.clock.round + 1)
    return news
