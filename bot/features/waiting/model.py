"""The waiting list's limits, and one person's place on it."""

from typing import NamedTuple

from db.waiting import Waiter

#: Seconds that someone has to join, once they have been pinged.
ANSWER_WITHIN = 3 * 60
#: Seconds between one Call players and the next in a server, and the most people that one pings.
CALL_EVERY, MOST_CALLED = 30 * 60, 20


class WaitingStatus(NamedTuple):
    """Where one person stands."""

    #: None if they are not waiting.
    own: Waiter | None
    #: They sit at a table with others, so for now they are passed over.
    seated: bool
    #: How many are waiting, with them, and how many fill a table.
    waiting: int
    needed: int
    on_call: bool
