"""A small stand-in for Discord on loopback, to try the real `tensegments run` process against."""

import asyncio
import itertools
import json
import os
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from aiohttp import web

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.stand-in.not-a-real-token"
APPLICATION = "123456789012345678"
GM = 5001
Json = dict[str, Any]

_USER = {"id": APPLICATION, "username": "tensegments", "discriminator": "0", "avatar": None, "bot": True}
_MESSAGE = {"type": 0, "author": _USER, "content": "", "attachments": [], "embeds": [], "mentions": [], "pinned": False}
# The product has no setting for Discord's address, so this points discord.py at the stand-in before starting it.
_LAUNCH = """
import sys, discord, yarl
address = sys.argv.pop(1)
discord.http.Route.BASE = f"http://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
from bot.cli import app
app(["run"])
"""


def _json(body: object, status: int = 200) -> web.Response:
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


def guild_of(shard: int) -> int:
    """The id of the one server on a shard."""
    return (shard << 22) + 7


def command_data(command: str, options: Mapping[str, str | int]) -> Json:
    """A slash command, as Discord describes it in an interaction."""
    name, *sub = command.split()
    typed: list[Json] = [{"name": k, "type": 3 if isinstance(v, str) else 4, "value": v} for k, v in options.items()]
    return {
        "id": "1",
        "name": name,
        "type": 1,
        "options": [{"name": sub[0], "type": 1, "options": typed}] if sub else typed,
    }


class StandIn:
    def __init__(self) -> None:
        self.address = ""
        self.syncs = 0
        self.commands: list[Json] = []
        self.answering = asyncio.Event()  # clear it to hold the bot's answers in flight
        self.answering.set()
        self.held = asyncio.Event()
        self._ids = itertools.count(10**17)
        self._sockets: dict[int, web.WebSocketResponse] = {}
        self._identified: asyncio.Queue[int] = asyncio.Queue()
        self._waiting: dict[str, asyncio.Future[Json]] = {}

    async def _api(self, request: web.Request) -> web.Response:
        path = request.match_info["path"]
        if not path.startswith(("interactions", "webhooks")) and request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        body: Any = None
        if request.can_read_body:
            form = await request.post()
            body = json.loads(str(form["payload_json"])) if form else await request.json()
        if path.startswith("interactions"):
            return await self._callback(path.split("/")[1], body)
        if path.endswith("commands") and request.method == "PUT":
            self.syncs += 1
            self.commands = [each | {"id": str(next(self._ids)), "application_id": APPLICATION} for each in body]
        application = {"id": APPLICATION, "name": "", "description": "", "icon": None, "owner": _USER, "verify_key": ""}
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        answers = {
            "users/@me": _USER,
            "oauth2/applications/@me": application | {"bot_public": True, "bot_require_code_grant": False},
            "gateway/bot": {"url": f"ws://{self.address}/gateway", "shards": 1, "session_start_limit": limit},
            f"applications/{APPLICATION}/commands": self.commands,
        }
        return _json(answers.get(path, _MESSAGE | {"id": str(next(self._ids)), "channel_id": "1"}))

    async def _callback(self, interaction: str, body: Json) -> web.Response:
        if not self.answering.is_set():
            self.held.set()
            await self.answering.wait()
        if (waiting := self._waiting.pop(interaction, None)) and not waiting.done():
            waiting.set_result(body.get("data") or {})
        return _json({"interaction": {"id": interaction, "type": 2, "response_message_id": str(next(self._ids))}})

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        with suppress(ConnectionError):
            async for message in socket:
                frame = message.json()
                if frame["op"] == 1:
                    await socket.send_json({"op": 11})
                elif frame["op"] == 2:
                    await self._welcome(socket, frame["d"]["shard"])
        return socket

    async def _welcome(self, socket: web.WebSocketResponse, shard: list[int]) -> None:
        guild = {"id": str(guild_of(shard[0])), "name": "A server", "member_count": 2}
        session = {"session_id": "1", "resume_gateway_url": f"ws://{self.address}/gateway", "shard": shard}
        ready = session | {"user": _USER, "guilds": [guild | {"unavailable": True}]}
        await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
        await socket.send_json({"op": 0, "s": 2, "t": "GUILD_CREATE", "d": guild | {"unavailable": False}})
        self._sockets[shard[0]] = socket
        self._identified.put_nowait(shard[0])

    async def use(self, channel: int, command: str, shard: int = 0, **options: str | int) -> Json:
        """The GM types a slash command. Return the first response's message."""
        identity = str(next(self._ids))
        user = {"id": str(GM), "username": "GM", "discriminator": "0", "avatar": None}
        interaction = {
            "id": identity,
            "application_id": APPLICATION,
            "type": 2,
            "token": f"interaction-{identity}",
            "version": 1,
            "guild_id": str(guild_of(shard)),
            "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            "member": {"user": user, "roles": [], "flags": 0, "permissions": "0"},
            "attachment_size_limit": 10 * 2**20,
            "data": command_data(command, options),
        }
        answer = self._waiting[identity] = asyncio.Future[Json]()
        await self._sockets[shard].send_json({"op": 0, "s": 3, "t": "INTERACTION_CREATE", "d": interaction})
        return await asyncio.wait_for(answer, 60)

    @asynccontextmanager
    async def bot(
        self, folder: Path, settings: Mapping[str, str] | None = None, *, connects: bool = True
    ) -> AsyncIterator[asyncio.subprocess.Process]:
        """The real process, with its database and output.txt in `folder`. It is killed if it outlives the block."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TENSEGMENTS_")}
        own = {"DISCORD_TOKEN": TOKEN, "TENSEGMENTS_DATABASE": str(folder / "table.db"), **(settings or {})}
        with (folder / "output.txt").open("ab") as output:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-c", _LAUNCH, self.address),
                cwd=folder,
                env=inherited | own,
                stdout=output,
                stderr=output,
            )
        try:
            if connects:
                await asyncio.wait_for(self._identified.get(), 60)
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


@asynccontextmanager
async def stand_in() -> AsyncIterator[StandIn]:
    discord = StandIn()
    app = web.Application(client_max_size=20 * 2**20)
    app.router.add_route("*", "/api/{path:.*}", discord._api)
    app.router.add_get("/gateway{slash:/?}", discord._gateway)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        discord.address = f"127.0.0.1:{runner.addresses[0][1]}"
        yield discord
    finally:
        await runner.cleanup()
