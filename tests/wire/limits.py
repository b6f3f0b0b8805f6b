"""Discord's limits. The bucket sizes are unpublished, so those are the commonly reported ones."""

import math
import time
from collections.abc import Iterator
from typing import NamedTuple

ACKNOWLEDGE_WITHIN = 3
TOKEN_LASTS = 15 * 60
MAX_COMPONENTS, MAX_TEXT, MAX_ID, MAX_LABEL, MAX_IN_ROW = 40, 4000, 100, 80, 5


class Rate(NamedTuple):
    requests: int
    seconds: float


class Limits(NamedTuple):
    #: Everything sent with the bot's own token. Interactions are exempt.
    overall: Rate = Rate(50, 1)
    #: Each kind of request in each channel.
    channel: Rate = Rate(5, 5)
    #: Each interaction's token.
    token: Rate = Rate(5, 2)


#: For runs that count games, not requests.
LIFTED = Limits(*[Rate(1_000_000, 1)] * 3)


class ApiError(Exception):
    def __init__(self, status: int, code: int = 0, message: str = "Error") -> None:
        self.status, self.body = status, {"code": code, "message": message}
        self.headers: dict[str, str] = {}


def too_many(wait: float, *, overall: bool = False) -> ApiError:
    error = ApiError(429, message="You are being rate limited.")
    error.body |= {"retry_after": round(wait + 0.001, 3), "global": overall}
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    error.headers = {"Via": "1.1 google", "X-RateLimit-Scope": "global" if overall else "user"}
    error.headers["Retry-After"] = str(math.ceil(wait))
    if overall:
        error.headers["X-RateLimit-Global"] = "true"
    return error


class Bucket:
    """A window that opens with its first request."""

    def __init__(self, name: str, rate: Rate) -> None:
        self._name, self._rate = name, rate
        self._closes, self._left = 0.0, 0

    def take(self) -> dict[str, str]:
        now = time.monotonic()
        if now >= self._closes:
            self._closes, self._left = now + self._rate.seconds, self._rate.requests
        if not self._left:
            raise too_many(self._closes - now, overall=self._name == "overall")
        self._left -= 1
        return {
            "X-RateLimit-Bucket": self._name,
            "X-RateLimit-Limit": str(self._rate.requests),
            "X-RateLimit-Remaining": str(self._left),
            "X-RateLimit-Reset-After": f"{self._closes - now + 0.001:.3f}",
        }


def walk(components: list[dict]) -> Iterator[dict]:
    for part in components:
        yield part
        if "components" in part:
            yield from walk(part["components"])
        if "accessory" in part:
            yield part["accessory"]


def check_message(parts: list[dict], emoji_ids: set[str]) -> None:
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    emojis = {str(part["emoji"]["id"]) for part in parts if part.get("emoji", {}).get("id")}
    if (
        len(parts) > MAX_COMPONENTS
        or sum(len(part.get("content", "")) for part in parts) > MAX_TEXT
        or len(set(ids)) < len(ids)
        or any(len(each) > MAX_ID for each in ids)
        or any(len(part.get("label") or "") > MAX_LABEL for part in parts)
        or any(len(part["components"]) > MAX_IN_ROW for part in parts if part["type"] == 1)
        # A menu is required unless it says otherwise, and a required one needs a choice.
        or any(part.get("min_values") == 0 and part.get("required", True) for part in parts)
        or not emojis <= emoji_ids
    ):
        raise ApiError(400, 50035, "Invalid Form Body")
