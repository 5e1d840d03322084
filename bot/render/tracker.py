"""The public message: what just happened, how things stand, and the buttons that make sense now."""

from typing import NamedTuple

from bot.render import buttons, initiative, standing, story, summary
from bot.render.messages import ORDER, PICTURE, QUIET, STORY, WARNING, Message, cards, embed
from bot.render.news import News
from bot.render.text import mention
from bot.store.channels import Card, Tracker
from rules import BOOKKEEPING, Event, Kind, Phase, Timeline, View

MOST_PINGS = 80  # what fits in a message's content


class Post(NamedTuple):
    messages: list[Message]
    card: Card  # the last message's own text
    picture: bool


def post(news: News) -> Post:
    view = View(news.encounter)
    events = view.read(news.events)
    timeline = view.timeline(news.history) if news.announcement.show_order and view.phase is Phase.PLAYING else None
    told = [news.redraw.card] if news.redraw else _cards(view, news, events, timeline)
    messages = [Message(embeds=[embed(card)]) for card in told]
    upcoming = view.up_next(standing.STOPS_AHEAD)
    last = messages[-1]
    for name, text in standing.fields(view, upcoming):
        last.embeds[0].add_field(name=name, value=text, inline=False)
    last.rows = buttons.for_tracker(view, news, upcoming)
    last.timeline = timeline if timeline and timeline.slots and timeline.rows else None
    picture = bool(last.timeline or (news.redraw and news.redraw.picture))
    if picture:
        last.embeds[0].set_image(url=f"attachment://{PICTURE}")
    if news.pings and (ping := tuple(dict.fromkeys([*news.announcement.ping, *_up(events)]))[:MOST_PINGS]):
        last.content, last.ping = " ".join(map(mention, ping)), ping
    waited = f"*Waited for {standing.names(view.awaited)}.*" if view.awaited else ""
    return Post(messages, told[-1].but(afterword=told[-1].afterword or waited), picture)


def retired(old: Tracker) -> Message:
    """An old tracker keeps its story, and loses what is no longer true: its buttons and how things stood."""
    story_alone = embed(old.card.but(body=old.card.body or old.card.afterword))
    if old.picture:
        story_alone.set_image(url=f"attachment://{PICTURE}")
    return Message(embeds=[story_alone])


def _up(events: list[Event]) -> list[int]:
    """The players who became able to act, or are awaited, where the fight has stopped."""
    last = next((event.at[:2] for event in reversed(events) if event.slot), None)
    return [event.owner for event in events if event.kind is Kind.UP and event.owner and event.at[:2] == last]


def _cards(view: View, news: News, events: list[Event], timeline: Timeline | None) -> list[Card]:
    kinds = {event.kind for event in events}
    events = _not_told_elsewhere(view, events, with_order=timeline is not None)
    told = [*filter(None, [news.announcement.headline]), *story.tell(view, events)]
    if Kind.ENDED in kinds and view.phase is Phase.ENDED:
        return (cards("", told, STORY) if told else []) + summary.summary(view, view.read(news.history))
    if timeline and not any(event.slot for event in events):
        return _order(view, timeline, told)
    eventful = any(event.slot and event.kind not in BOOKKEEPING for event in events)
    if view.in_slot and view.moment.step and view.system.steps and not (told or view.paused):
        told = [f"*Nothing in step {view.moment.step}: {view.system.steps[view.moment.step - 1].lower()}.*"]
    played = cards(_title(view, events), told, WARNING if view.paused else STORY if eventful else QUIET)
    return played + (_order(view, timeline, []) if timeline else [])


def _order(view: View, timeline: Timeline, first: list[str]) -> list[Card]:
    return cards(f"Round {view.round} · Initiative", first + initiative.order(view, timeline), ORDER)


def _not_told_elsewhere(view: View, events: list[Event], *, with_order: bool) -> list[Event]:
    kinds = {event.kind for event in events}
    elsewhere = {
        Kind.INITIATIVE: view.phase is Phase.ROLLING or Kind.ROUND_OPENED in kinds,  # in the rolls, or the order
        Kind.JOINED: Kind.SURPRISE in kinds or (with_order and not view.clock.slot),  # the rolls name everyone
        Kind.SPELL_LOST: Kind.ENDED in kinds,  # in the summary
    }
    return [event for event in events if not elsewhere.get(event.kind)]


def _title(view: View, events: list[Event]) -> str:
    busy = {event.at[:2]: event for event in events if event.slot and event.kind not in BOOKKEEPING}
    ended = next((event for event in events if event.kind is Kind.ROUND_ENDED), None)
    if not view.running:
        return ""
    if len(busy) == 1 and (only := next(iter(busy.values()))).slot and (ended or only.at[:2] == view.moment[:2]):
        return story.slot_title(only.at.round, only.slot)
    if any(event.kind is Kind.SURPRISE for event in events) and not view.clock.round:
        return "Surprise"
    if ended:
        return f"{story.round_name(ended.at.round)} ends"
    return heading(view) if len(busy) < 2 else story.round_name(view.round)


def heading(view: View) -> str:
    if view.slot and view.phase is not Phase.ROLLING:
        return story.slot_title(view.round, view.slot)
    if view.phase is Phase.ROLLING:
        return f"Before round {view.round}"
    return story.round_name(view.round)
