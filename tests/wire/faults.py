"""What can go wrong with a request."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from tests.wire.limits import ApiError, too_many

#: The HTTP status that comes with each of Discord's error codes.
STATUS = {
    **dict.fromkeys((10003, 10008, 10015, 10062), 404),
    **dict.fromkeys((40060, 50035, 50083, 200000), 400),
    **dict.fromkeys((50001, 50013, 160005, 400001), 403),
    50027: 401,
    30046: 429,
}
REFUSED_CONTENT = (50035, 200000, 400001)


class Mishap(Enum):
    #: Never answered, and never carried out.
    HANG = auto()
    #: The connection breaks before the request is carried out.
    CUT = auto()
    #: Carried out, and then the connection breaks.
    LOSE_ANSWER = auto()
    #: Carried out, and then answered with a 500.
    FAIL_AFTER = auto()
    #: Carried out after the fault's `wait`, even if the client has given up by then.
    LATE = auto()
    #: Never answered, and carried out just after the next request to its address: its retry.
    OVERTAKEN = auto()
    #: One 429 that says that it is for every request. `Discord.rate_limit` also enforces one.
    OVERALL_LIMIT = auto()


@dataclass
class Fault:
    #: An HTTP status, one of Discord's error codes, or a mishap.
    what: int | Mishap
    #: Names from `rest.ROUTES`.
    routes: Collection[str]
    share: float = 1
    #: How many more requests it may strike.
    times: float = float("inf")
    #: The seconds that a 429 asks for, or that a late request takes.
    wait: float = 0.5
    struck: int = 0

    def strikes(self, route: str, body: object, random: Random) -> bool:
        if self.what in REFUSED_CONTENT and not re.search(
            "<:euchre|'emoji'|attachment:", str(body)
        ):
            return False  # Plain text passes.
        hit = route in self.routes and self.struck < self.times and random.random() < self.share
        self.struck += hit
        return hit

    def error(self) -> ApiError | None:
        if self.what in (429, Mishap.OVERALL_LIMIT):
            return too_many(self.wait, overall=self.what is Mishap.OVERALL_LIMIT)
        if self.what == 30046:
            error = too_many(5)
            error.body["code"] = 30046
            return error
        if self.what in STATUS:
            return ApiError(STATUS[self.what], self.what)
        return ApiError(self.what) if isinstance(self.what, int) else None
