"""Slows a bot that is being restarted in a loop, before Discord punishes it."""

import hashlib
import json
from contextlib import suppress

from bot.core.retry import wait_after
from bot.operation.contact import Gateway
from bot.settings import Settings
from db.files import sidecar

FREE_TRIES = 3
#: Discord allows 1,000 connections a day, and then resets the token.
LOW_ON_STARTS = 500


class Starts:
    """Counts, in a file beside the database, the starts in a row that never connected."""

    def __init__(self, settings: Settings) -> None:
        self._path = sidecar(settings.database, ".starts")
        # The count belongs to these settings, so a host who mends one does not wait.
        tried = f"{settings.token} {settings.api_url} {settings.gateway_url}"
        self._key = hashlib.sha256(tried.encode()).hexdigest()[:8]
        self.failures, self._last = 0, 0.0
        with suppress(OSError, ValueError, TypeError):
            key, failures, last = json.loads(self._path.read_text())
            if key == self._key:
                self.failures, self._last = int(failures), float(last)

    def wait(self, now: float) -> float:
        if self.failures < FREE_TRIES:
            return 0
        wait = wait_after(self.failures, lasting=True)
        return min(wait, max(0, self._last + wait - now))

    def begin(self, now: float) -> None:
        """Counted in advance, because a crash may leave no chance to."""
        with suppress(OSError):
            self._path.write_text(json.dumps([self._key, self.failures + 1, now]))

    def succeed(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def wait_for_allowance(gateway: Gateway) -> float:
    """For a bot that connects and then dies: make what is left last until it is renewed."""
    if gateway.starts_left >= max(LOW_ON_STARTS, gateway.shards):
        return 0
    return gateway.starts_reset_in / max(1, gateway.starts_left // gateway.shards)
