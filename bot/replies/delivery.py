"""Getting a committed command's outcome to the asker and the channel, whatever Discord does."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from discord import ui

from bot.render import initiative, picture, stamps, tracker, whisper
from bot.render.messages import Message, Reply
from bot.render.news import News
from bot.render.text import fit, mention
from bot.replies.requests import BLOCKED, Picture, Requests
from bot.store.channels import Tracker
from bot.transaction.outcome import Outcome
from rules import Refusal

if TYPE_CHECKING:
    from bot.replies.answer import Interaction

ALT_TEXT = 1024
_SAVED_BUT_UNSENT = "That is saved, but its message could not be posted. The next command will show it."


class Delivery:
    def __init__(self, interaction: Interaction, discreet: bool) -> None:
        self._interaction = interaction
        self._bot = interaction.client
        self._requests = Requests(interaction)
        self._discreet = discreet
        self._pictures: dict[int, Picture] = {}
        self._in_private = False  # whether the asker has had a private answer
        self.defer = self._requests.defer

    @property
    def _from_panel(self) -> bool:
        clicked = self._interaction.message
        return clicked is not None and clicked.flags.ephemeral

    async def deliver(self, outcome: Outcome, ready: Callable[[], None]) -> None:
        """`ready` is called when there is something to send, and so no need to defer."""
        news = outcome.news
        try:
            await self._deliver(outcome, ready)
        except Exception:
            if news:
                # Otherwise a step that cannot be rendered would break every later message.
                await self._record(news, news.missed, None)
            raise
        finally:
            if news:
                self._bot.runner.release(news)

    async def _deliver(self, outcome: Outcome, ready: Callable[[], None]) -> None:
        reply, news = outcome.reply or Reply(receipt=True), outcome.news
        whispered = whisper.messages(outcome.whisper) if outcome.whisper else []
        self._stamp(reply, whispered, outcome.stop)
        private = self._answers_in_private(reply, news)
        await self._draw(outcome.post.messages if not private and outcome.post else reply.messages)
        ready()
        heard = True
        if await self._requests.deferred() or private:
            heard = await self._privately(Reply() if reply.public else reply)
        if reply.public:
            await self._publicly(reply.messages)
        shown = await self._announce(news, outcome.post) if news and outcome.post else False
        for message in whispered:
            await self._requests.reply(message, private=True)
        await self._say_what_failed(unsent=news is not None and not shown and not reply.refusal)
        if not heard and not (news and shown and not news.redraw):
            await self._say_it_was_handled(reply)

    def _stamp(self, reply: Reply, whispered: list[Message], stop: int) -> None:
        sending = self._interaction.id
        if reply.form:
            reply.form = reply.form._replace(custom_id=stamps.stamped(reply.form.custom_id, stop, sending))
        for item in (item for message in (*reply.messages, *whispered) for row in message.rows for item in row):
            if isinstance(item, ui.Button | ui.Select):
                item.custom_id = stamps.stamped(item.custom_id or "", stop, sending)

    def _answers_in_private(self, reply: Reply, news: News | None) -> bool:
        """A mere receipt is left out where the channel's own message can be the answer."""
        if reply.public:
            return False
        answered_by_news = news is not None and (news.redraw is None or self._clicked(news.redraw))
        return not (reply.receipt and answered_by_news) or self._discreet or self._from_panel

    def _clicked(self, posted: Tracker) -> bool:
        return self._interaction.message is not None and self._interaction.message.id == posted.message_id

    async def _draw(self, messages: list[Message]) -> None:
        for message in messages:
            if (timeline := message.timeline) and id(message) not in self._pictures:
                data = await asyncio.get_running_loop().run_in_executor(
                    self._bot.picture_thread, picture.draw, timeline
                )
                alt_text = fit(initiative.alt_text(timeline), ALT_TEXT, ". ")
                self._pictures[id(message)] = Picture(data, alt_text)

    async def _privately(self, reply: Reply) -> bool:
        self._in_private = True
        if reply.form and await self._requests.ask(reply.form):
            return True
        otherwise = "That took too long to open a form. Press the button again." if reply.form else "Done."
        first, *rest = reply.messages or [Message(otherwise)]
        replaces_panel = self._from_panel and not reply.refusal
        heard = replaces_panel and await self._requests.update(first)
        for message in rest if heard else [first, *rest]:
            heard = await self._requests.reply(message, self._pictures.get(id(message)), private=True) is not None
        return heard

    async def _publicly(self, messages: list[Message]) -> int | None:
        """Return the last message's id, if all were sent."""
        await self._draw(messages)
        sent = None
        for message in messages:
            drawn = self._pictures.get(id(message))
            # A follow-up to a private reply looks to others like a reply to a deleted message.
            if self._in_private:
                sent = await self._requests.post(message, drawn) or await self._requests.reply(
                    message, drawn, private=False
                )
            else:
                sent = await self._requests.reply(message, drawn, private=False) or await self._requests.post(
                    message, drawn
                )
            if sent is None:
                break
        return sent

    async def _announce(self, news: News, post: tracker.Post) -> bool:
        if news.redraw:
            message = post.messages[0]
            updated = self._clicked(news.redraw) and await self._requests.update(message)
            if updated or await self._requests.edit(news.redraw.message_id, message):
                return True
            news.redraw = None
            post = tracker.post(news)
        sent = await self._publicly(post.messages)
        if sent is None:
            # What AutoMod refuses once it will refuse for ever, and every later message with it.
            await self._record(news, news.missed if BLOCKED in self._requests.errors else [], None)
            return False
        newest = Tracker(revision=news.revision, stop=news.stop, message_id=sent, card=post.card, picture=post.picture)
        if old := await self._record(news, news.steps, newest):
            await self._requests.edit(old.message_id, tracker.retired(old))
        return True

    async def _record(self, news: News, shown: list[int], newest: Tracker | None) -> Tracker | None:
        """If this fails, the worst that follows is a message shown twice."""
        with suppress(Refusal):
            return await self._bot.runner.delivered(news, shown, newest)
        return None

    async def _say_what_failed(self, *, unsent: bool) -> None:
        notes = [note for note in (_SAVED_BUT_UNSENT if unsent else None, self._requests.advice) if note]
        if notes:
            await self._requests.reply(Message(f"❗ {' '.join(notes)}"), private=True)
        elif not (self._requests.answered or self._in_private):
            await self._requests.reply(Message("Done."), private=True)

    async def _say_it_was_handled(self, reply: Reply) -> None:
        """The private answer is lost, and may hold a secret. Say only enough that nobody repeats the command."""
        result = "It was refused, and changed nothing." if reply.refusal else "It went through: see `/status`."
        if reply.form:
            result = "Press the button again."
        user = self._interaction.user.id
        await self._requests.post(Message(f"{mention(user)}, Discord lost my answer to you. {result}", ping=(user,)))
