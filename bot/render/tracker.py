"""The public message: what just happened, how things stand, and the buttons that make sense now."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.news import News, Whisper
from bot.render import order, standing, story, summary
from bot.render.lines import lines
from bot.render.messages import ORDER, PICTURE, QUIET, STORY, WARNING, Item, Message, button, cards, embed
from bot.render.text import bold, mention
from bot.render.tokens import group_token
from bot.store.tables import Card, Tracker
from rules import BOOKKEEPING, Event, Kind, Phase, Timeline, Upcoming, View, Viewer

MOST_PINGS = 80  # what fits in a message's content


class Post(NamedTuple):
    messages: list[Message]
    card: Card  # the last message's own text
    picture: bool


def post(news: News) -> Post:
    if news.encounter is None:
        card = Card(title="", body=news.announcement.headline or "", colour=QUIET)
        return Post([Message(embeds=[embed(card)], rows=[[button("Join", "join")]])], card, False)
    view = View(news.encounter)
    events = view.read(news.events)
    timeline = view.timeline(news.history) if news.announcement.show_order and view.phase is Phase.PLAYING else None
    told = [news.redraw.card] if news.redraw else _cards(view, news, events, timeline)
    messages = [Message(embeds=[embed(card)]) for card in told]
    upcoming = view.up_next(standing.STOPS_AHEAD)
    last = messages[-1]
    for name, text in standing.fields(view, upcoming):
        last.embeds[0].add_field(name=name, value=text, inline=False)
    over_before = view.phase is Phase.ENDED and all(event.kind is not Kind.ENDED for event in events)
    last.rows = [[button("Join", "join")]] if over_before else _buttons(view, news.stop, upcoming)
    last.timeline = timeline if timeline and timeline.slots and timeline.rows else None
    picture = bool(last.timeline or (news.redraw and news.redraw.picture))
    if picture:
        last.embeds[0].set_image(url=f"attachment://{PICTURE}")
    if news.pings and (ping := tuple(dict.fromkeys([*news.announcement.ping, *_up(events)]))[:MOST_PINGS]):
        last.content, last.ping = " ".join(map(mention, ping)), ping
    return Post(messages, told[-1], picture)


def retired(old: Tracker) -> Message:
    """An old tracker keeps its story, and loses what is no longer true: its buttons and how things stood."""
    story_alone = embed(old.card)
    if old.picture:
        story_alone.set_image(url=f"attachment://{PICTURE}")
    return Message(embeds=[story_alone])


def _up(events: list[Event]) -> list[int]:
    """The players who became able to act, or are awaited, where the fight has stopped."""
    last = next((event.at[:2] for event in reversed(events) if event.slot), None)
    return [event.owner for event in events if event.kind is Kind.UP and event.owner and event.at[:2] == last]


def _cards(view: View, news: News, events: list[Event], timeline: Timeline | None) -> list[Card]:
    kinds = {event.kind for event in events}
    if view.phase is Phase.ROLLING or Kind.ROUND_OPENED in kinds:
        events = [event for event in events if event.kind is not Kind.INITIATIVE]
    if Kind.SURPRISE in kinds or (timeline and not view.clock.slot):
        events = [event for event in events if event.kind is not Kind.JOINED]  # the rolls name everyone
    if Kind.ENDED in kinds:
        events = [event for event in events if event.slot or event.kind is not Kind.SPELL_LOST]  # the summary has it
    told = [*filter(None, [news.announcement.headline]), *story.tell(view, events)]
    if view.phase is Phase.ENDED and Kind.ENDED in kinds:
        return (cards("", told, STORY) if told else []) + summary.summary(view, view.read(news.history))
    eventful = any(event.slot and event.kind not in BOOKKEEPING for event in events)
    if timeline:
        title = f"Round {view.round} · Initiative"
        if not any(event.slot for event in events):
            return cards(title, told + order.order(view, timeline), ORDER)
        return cards(_title(view, events), told, STORY if eventful else QUIET) + cards(
            title, order.order(view, timeline), ORDER
        )
    return cards(_title(view, events), told, WARNING if view.paused else STORY if eventful else QUIET)


def _title(view: View, events: list[Event]) -> str:
    busy = {event.at[:2]: event for event in events if event.slot and event.kind not in BOOKKEEPING}
    ended = next((event for event in events if event.kind is Kind.ROUND_ENDED), None)
    if view.phase is Phase.ENDED:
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


def _buttons(view: View, stop: int, upcoming: list[Upcoming]) -> list[list[Item]]:
    undo = button("Undo", f"undo:{stop}")
    if view.phase is Phase.ENDED:
        return [[button("Join", "join"), undo]]
    players, results = [], []
    if view.phase is Phase.ROLLING:
        players.append(button("Roll", f"roll:{stop}", ButtonStyle.success))
    players += [button("Attack", "attack", ButtonStyle.danger), button("Declare", "declare")]
    if any(c.holding or (c.casting and c.casting.announced) for c in view.combatants):
        players.append(button("Loose", f"loose:{stop}", ButtonStyle.success))
    players.append(button("Join", "join"))
    if view.attacks_to_roll:
        results += [
            button("Throw d20", f"d20:{stop}", ButtonStyle.success),
            button("d20 with a modifier", f"d20±:{stop}"),
        ]
    if any(c.casting and c.casting.shaken for c in view.combatants):
        results += [button("Spell holds", f"check:{stop}:pass"), button("Spell fails", f"check:{stop}:fail")]
    if standing.victors(view):
        results.append(button("End the fight", f"end:{stop}", ButtonStyle.success))
    gm = [button(_next_label(view, upcoming), f"next:{stop}", ButtonStyle.primary)]
    gm += [button("Hit", "hit"), button("Down", "down"), undo]
    return [row for row in (players, results, gm) if row]


def _next_label(view: View, upcoming: list[Upcoming]) -> str:
    """From public knowledge alone: a secret order may stop it sooner."""
    if view.phase is Phase.ROLLING:
        return "Next: initiative"
    if view.in_slot:
        return "Next: play on"
    return (
        f"Next: to {upcoming[0].slot.label}"
        if upcoming
        else "Next: end the round"
        if view.round
        else "Next: end surprise"
    )


def whisper(secret: Whisper) -> list[Message]:
    view = View(secret.encounter, Viewer(gm=True))
    messages = [
        Message(embeds=[embed(card)]) for card in cards("Unseen", lines(view, secret.events), QUIET) if card.body
    ]
    for check in {check.group: check for check in secret.morale}.values():
        loss = "have lost half their number" if check.halved else "have taken their first loss"
        figure = "" if check.morale is None else f" Their morale is {check.morale}."
        token = group_token(check.group)
        choices = [button("They flee", f"morale:{token}:flees"), button("They surrender", f"morale:{token}:surrenders")]
        messages.append(Message(f"🏳️ **Check morale.** {bold(check.group)} {loss}.{figure}", rows=[choices]))
    return messages
