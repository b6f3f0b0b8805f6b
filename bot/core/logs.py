"""Logging that never holds a token or a hidden card."""

import logging
import re
import sys
import traceback

#: Below INFO these print payloads and SQL parameters, which are tokens and hands.
_TALKATIVE = ("aiosqlite", "discord", "aiohttp", "asyncio", "numba", "PIL", "filelock")
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+")


def describe(error: BaseException) -> str:
    """An error's kind and numbers, but not its own words, which may name a card or a token."""
    numbers = [
        f"{name} {value}"
        for name in ("status", "code", "errno")
        if isinstance(value := getattr(error, name, None), int) and value
    ]
    return type(error).__name__ + (f" ({', '.join(numbers)})" if numbers else "")


def _trace(error: BaseException) -> str:
    chain = [error]
    while (cause := chain[-1].__cause__) and cause not in chain:
        chain.append(cause)
    return "\nCaused by ".join(
        f"{describe(link)}\n{''.join(traceback.format_tb(link.__traceback__))}".rstrip()
        for link in chain
    )


def log_failure(log: logging.Logger, what: str, error: BaseException) -> None:
    """Log what kind of thing failed, and where."""
    log.error("%s: %s", what, _trace(error))


def muffle_libraries() -> None:
    """Keep the libraries above DEBUG, however the host has set logging up."""
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(max(logging.INFO, logging.getLogger().level))


class _Discreet(logging.Formatter):
    """The last guard, for what the libraries log."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name == "asyncio":
            # The rest is the repr of a task or a callback, with its arguments and its error.
            message = re.split(r"[\n(<]", message)[0]
        if record.exc_info and record.exc_info[1]:
            message += f": {_trace(record.exc_info[1])}"
        message = _TOKEN_IN_URL.sub(r"\1[token]", message)
        record.message = message.replace(self._token, "[token]") if self._token else message
        record.asctime = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        return self.formatMessage(record)


def set_up_logging(level: str, token: str = "") -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Discreet(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    muffle_libraries()
    # It warns that voice, which the bot does not use, needs more packages.
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in str(record.msg))
