import pytest

from tests.wire.limits import LIFTED
from tests.wire.process import hosted
from tests.wire.server import Discord


@pytest.fixture
async def bot():
    """Not yet started, with a quick Discord that sets no rate limits."""
    discord = Discord(LIFTED, latency=(0, 0.002))
    async with hosted(discord, EUCHRE_REQUEST_RATE=100_000) as bot:
        yield bot
    assert not [route for route in discord.requests if route.startswith("unknown")]
    assert (discord.unguarded, discord.uploads_in_callbacks) == ([], 0)
