"""Why the bot stopped, as an exit status that a supervisor can act on."""

from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    FAILED = 1
    # 2 is argparse's, for a wrong command line.
    SETTINGS = 3
    TOKEN = 4
    UNREACHABLE = 5
    DATABASE = 6


class CannotRun(Exception):
    """The message is one line for the host, and says how to mend it."""

    def __init__(self, status: Exit, message: str) -> None:
        super().__init__(message)
        self.status = status
