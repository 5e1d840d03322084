"""Knowing which interactions Discord may be replaying after a dropped connection. It needs no clock but a stopwatch."""

import math
import time
from typing import Any

import discord

AFTERMATH = 2.0  # seconds after a resume in which its replay may still be arriving


class Replays:
    def __init__(self) -> None:
        self._doubtful_until: dict[int, float] = {}

    def note(self, event: str, *arguments: Any) -> None:
        """Give it each event as it is dispatched, since listeners run later."""
        match event:
            case "shard_disconnect":
                self._doubtful_until[arguments[0]] = math.inf
            case "shard_resumed":
                self._doubtful_until[arguments[0]] = time.monotonic() + AFTERMATH
            case "shard_connect":  # a new session replays nothing
                self._doubtful_until.pop(arguments[0], None)

    def may_be_stale(self, interaction: discord.Interaction[Any]) -> bool:
        shard = ((interaction.guild_id or 0) >> 22) % (interaction.client.shard_count or 1)
        return time.monotonic() < self._doubtful_until.get(shard, 0)
