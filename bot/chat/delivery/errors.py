"""What Discord's errors mean for the next try."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.core.retry import Unavailable

#: Seconds of silence after which a request is given up.
PATIENCE = 12
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED = 10003, 10008, 50083


def is_passing(error: BaseException) -> bool:
    """Whether the same request may well work later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, discord.RateLimited | aiohttp.ClientError | OSError)


@contextmanager
def passing_as_unavailable() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not is_passing(error):
            raise
        # discord.py has waited out an ordinary 429 itself, but not one from Discord's proxy.
        headers = getattr(getattr(error, "response", None), "headers", None) or {}
        asked = str(headers.get("Retry-After", ""))
        raise Unavailable(float(asked) if asked.isdecimal() else 0) from error
