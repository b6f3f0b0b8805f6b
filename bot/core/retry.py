"""The one retry policy: wait a second, then twice as long each time, and as long as was asked."""

import logging

from bot.core.clock import Clock
from bot.core.logs import describe, log_failure
from db.errors import StorageError

#: The longest wait, in seconds, after a failure that may pass by itself, and after any other.
LONGEST_WAIT, LONGEST_LASTING_WAIT = 60, 300


class Unavailable(Exception):
    """The same request may well work later. Its cause says why it did not."""

    def __init__(self, retry_after: float = 0) -> None:
        super().__init__()
        #: Seconds for which the other side has asked to be left alone.
        self.retry_after = retry_after


def wait_after(failures: int, *, lasting: bool = False) -> int:
    """Seconds from the last of this many failures in a row to the next try."""
    return min(1 << min(failures - 1, 16), LONGEST_LASTING_WAIT if lasting else LONGEST_WAIT)


class Backoff:
    """One piece of work's failures in a row."""

    __slots__ = ("_clock", "failures", "not_before")

    def __init__(self, clock: Clock) -> None:
        self._clock, self.failures = clock, 0
        #: When the wait that the other side asked for ends.
        self.not_before = 0.0

    def failed(self, log: logging.Logger, name: str, error: Exception) -> float:
        """Log the failure. Returns the seconds until the next try."""
        self.failures += 1
        asked = error.retry_after if isinstance(error, Unavailable) else 0
        self.not_before = self._clock.now() + asked
        passing = isinstance(error, Unavailable | StorageError)
        wait = max(wait_after(self.failures, lasting=not passing), asked)
        if isinstance(error, StorageError):
            log.error("%s could not be saved: %s", name, error)
        elif not passing:
            log_failure(log, f"{name} could not go on", error)
        elif error.__cause__:
            log.warning("%s: %s, trying again in %d s", name, describe(error.__cause__), wait)
        return wait
