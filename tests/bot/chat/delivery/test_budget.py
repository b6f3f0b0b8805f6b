import asyncio
import time

from bot.chat.delivery.budget import Budget


async def test_requests_leave_urgent_first_then_in_order_and_within_the_rate_even_after_a_stall():
    shared, left = Budget(20), []

    async def request(number):
        await shared.spend(urgent=number >= 39)
        left.append((number, time.perf_counter()))

    requests = asyncio.gather(*map(request, range(41)))
    await asyncio.sleep(0.01)
    assert shared.has_queue
    time.sleep(2.2)  # noqa: ASYNC251
    await requests
    assert [number for number, _ in left] == [*range(20), 40, 39, *range(20, 39)]
    assert all(left[n + 20][1] - left[n][1] > 0.9 for n in range(21))
