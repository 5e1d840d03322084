"""The ways to send one message to Discord, and what their failures mean."""

import asyncio
import io
import logging
from collections.abc import Awaitable
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.render.messages import PICTURE, Form, Message

log = logging.getLogger(__name__)

ALREADY_ANSWERED, BLOCKED = 40060, 200000
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_GRANT = (
    "The bot lacks permissions here. Ask an admin to give it View Channel, Send Messages, "
    "Send Messages in Threads, Embed Links and Attach Files."
)
_ADVICE = {
    50001: _GRANT,
    50013: _GRANT,
    50083: "This thread is archived. Post anything in it to open it again.",
    160005: "This thread is locked. Ask a moderator to unlock it.",
    BLOCKED: "AutoMod blocked the bot's message. Ask a moderator to exempt this channel; /log has what was blocked.",
}


class Picture(NamedTuple):
    data: bytes
    alt_text: str


def arguments(message: Message, picture: Picture | None = None) -> dict[str, Any]:
    """discord.py's arguments for a message. They hold open files, so each attempt needs its own."""
    sent: dict[str, Any] = {"content": message.content, "embeds": message.embeds}
    if message.rows:
        sent["view"] = view = discord.ui.View(timeout=None)
        for number, row in enumerate(message.rows):
            for item in row:
                item.row = number
                view.add_item(item)
        view.stop()  # controls are routed by id, so discord.py must not keep the view
    if message.ping:
        sent["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user) for user in message.ping]
        )
    if picture:
        sent["file"] = discord.File(io.BytesIO(picture.data), PICTURE, description=picture.alt_text)
    elif message.file:
        sent["file"] = discord.File(io.BytesIO(message.file[1]), message.file[0])
    return sent


class Requests:
    """Sends for one interaction. Each method says whether it worked; none raises for Discord's errors."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self.answered = False
        self.errors: list[int] = []
        self._deferring: asyncio.Task[Any] | None = None

    @property
    def advice(self) -> str | None:
        return next((_ADVICE[code] for code in self.errors if code in _ADVICE), None)

    @property
    def _channel(self) -> discord.PartialMessageable:
        interaction = self._interaction
        return interaction.client.get_partial_messageable(interaction.channel_id, guild_id=interaction.guild_id)  # type: ignore[no-any-return]

    async def _attempt(self, request: Awaitable[Any]) -> Any:
        """What the request gave, or None if it failed."""
        try:
            return await request or True
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            # The error itself may quote an address that holds the interaction's token.
            code = getattr(error, "code", 0) if isinstance(error, discord.HTTPException) else 0
            log.warning("A request to Discord failed: %s, code %s", type(error).__name__, code)
            self.errors.append(code)
            return None

    async def _first(self, request: Awaitable[Any]) -> Any:
        result = await self._attempt(request)
        self.answered = result is not None or self.errors[-1] == ALREADY_ANSWERED
        return result

    def defer(self) -> None:
        """Always in private, because the answer may yet be a refusal."""
        self._deferring = asyncio.create_task(
            self._first(self._interaction.response.defer(ephemeral=True, thinking=True))
        )

    async def deferred(self) -> bool:
        if self._deferring:
            await self._deferring
        return self._deferring is not None

    async def reply(self, message: Message, picture: Picture | None = None, *, private: bool) -> int | None:
        """As the response or, after one, as a follow-up. Return the message's id."""
        if not self.answered:
            response = self._interaction.response.send_message(**arguments(message, picture), ephemeral=private)
            if result := await self._first(response):
                return int(result.message_id)
        if not self.answered:
            return None
        sent = await self._attempt(
            self._interaction.followup.send(**arguments(message, picture), ephemeral=private, wait=True)
        )
        return sent and int(sent.id)

    async def post(self, message: Message, picture: Picture | None = None) -> int | None:
        sent = await self._attempt(self._channel.send(**arguments(message, picture)))
        return sent and int(sent.id)

    async def update(self, message: Message) -> bool:
        """Answer a click by changing the message that was clicked."""
        changes: dict[str, Any] = {"view": None, **arguments(message)}
        return not self.answered and bool(await self._first(self._interaction.response.edit_message(**changes)))

    async def edit(self, message_id: int, message: Message) -> bool:
        changes = arguments(message)
        return bool(
            await self._attempt(
                self._channel.get_partial_message(message_id).edit(embeds=changes["embeds"], view=changes.get("view"))
            )
        )

    async def ask(self, form: Form) -> bool:
        modal = discord.ui.Modal(title=form.title, custom_id=form.custom_id, timeout=None)
        for field in form.fields:
            modal.add_item(field)
        modal.stop()
        return not self.answered and bool(await self._first(self._interaction.response.send_modal(modal)))
