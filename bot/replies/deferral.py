"""Knowing when a command has been slow."""

import asyncio
from collections.abc import Callable

SHARED_FOR = 0.1


class DeferralTimer:
    """Calls back those who are not done in time. Commands that arrive together share one timer."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._opened = 0.0
        self._waiting: set[Callable[[], None]] = set()
        self._timer: asyncio.TimerHandle | None = None

    def watch(self, too_slow: Callable[[], None]) -> Callable[[], None]:
        """Return the function that says "done"."""
        loop = asyncio.get_running_loop()
        if not (self._timer and self._waiting and loop.time() < self._opened + SHARED_FOR):
            self._opened, self._waiting = loop.time(), set()
            self._timer = loop.call_later(self._seconds, _call_each, self._waiting)
        waiting, timer = self._waiting, self._timer
        waiting.add(too_slow)

        def done() -> None:
            waiting.discard(too_slow)
            if not waiting:
                timer.cancel()

        return done


def _call_each(waiting: set[Callable[[], None]]) -> None:
    while waiting:
        waiting.pop()()
