"""The stand-in itself misbehaves as asked."""

import asyncio

import aiohttp
import pytest

from tests.wire.faults import Fault, Mishap
from tests.wire.limits import LIFTED
from tests.wire.process import until
from tests.wire.rest import DEFERRED_UPDATE, NEW_MESSAGE, UPDATE
from tests.wire.server import PREFIX, Discord
from tests.wire.world import BOT_ID, EPHEMERAL, TOKEN


class Client:
    def __init__(self, discord, session):
        self.discord, self.session, self.channel = discord, session, discord.add_channel()

    async def ask(self, method, path, **body):
        async with self.session.request(method, PREFIX + path, json=body) as response:
            return response.status, await response.json(content_type=None)

    async def answer(self, interaction, kind, **data):
        path = f"/interactions/{interaction.id}/{interaction.token}/callback"
        return await self.ask("POST", path, type=kind, data=data)

    async def post(self, private):
        """A new message, and the path that edits it."""
        asked = self.discord.slash(self.channel, 7, "euchre hand")
        await self.answer(asked, NEW_MESSAGE, content="first", flags=EPHEMERAL * private)
        if private:
            return asked.original, f"/webhooks/{BOT_ID}/{asked.token}/messages/@original"
        return asked.original, f"/channels/{self.channel.id}/messages/{asked.original.id}"


@pytest.fixture
async def client():
    async with (
        Discord(LIFTED, latency=(0, 0)).serving() as discord,
        aiohttp.ClientSession(discord.url, headers={"Authorization": f"Bot {TOKEN}"}) as session,
    ):
        yield Client(discord, session)


async def give_up_on(client, path, mishap):
    fault = Fault(mishap, ["edit", "edit_reply"], times=1)
    client.discord.faults = [fault]
    edit = asyncio.create_task(client.ask("PATCH", path, content="old"))
    while not fault.struck:  # noqa: ASYNC110
        await asyncio.sleep(0)
    edit.cancel()


@pytest.mark.parametrize("private", [False, True])
async def test_an_overtaken_edit_lands_after_its_retry(client, private):
    message, path = await client.post(private)
    await give_up_on(client, path, Mishap.OVERTAKEN)
    assert message.content == "first"
    _, answer = await client.ask("PATCH", path, content="new")
    assert (answer["content"], message.content) == ("new", "old")
    await client.ask("PATCH", path, content="newer")
    assert message.content == "newer"


async def test_a_late_edit_lands_after_its_client_has_gone(client):
    message, path = await client.post(private=True)
    await give_up_on(client, path, Mishap.LATE)
    assert message.content == "first"
    await until(lambda: message.content == "old")


@pytest.mark.parametrize("private", [False, True])
async def test_a_deleted_message_is_edited_by_no_route(client, private):
    message, path = await client.post(private)
    earlier, later = (client.discord.click(message, 7, "panel:1") for _ in range(2))
    await client.answer(earlier, DEFERRED_UPDATE)
    assert await client.ask("DELETE", path) == (204, None)
    by_token = f"/webhooks/{BOT_ID}/{earlier.token}/messages/@original"
    for status, answer in (
        await client.ask("PATCH", path, content="again"),
        await client.ask("PATCH", by_token, content="again"),
        await client.answer(later, UPDATE, content="again"),
        await client.ask("DELETE", by_token),
    ):
        assert (status, answer["code"]) == (404, 10008)
    assert (message.content, client.channel.messages) == ("first", {})


@pytest.mark.parametrize(
    ("route", "statuses"), [("edit", [429, 200, 200]), (None, [429, 429, 200])]
)
async def test_a_rate_limit_holds_for_its_route_or_for_all_but_tokens(client, route, statuses):
    (_, public), (_, private) = await client.post(False), await client.post(True)
    client.discord.rate_limit(650, route)
    asked = [("PATCH", public), ("GET", "/users/@me"), ("PATCH", private)]
    answers = [await client.ask(*each) for each in asked]
    assert [status for status, _ in answers] == statuses
    assert answers[0][1]["retry_after"] == pytest.approx(650, abs=60)
    assert answers[0][1]["global"] is (route is None)
    client.discord.rate_limit(0, route)
    assert (await client.ask("PATCH", public))[0] == 200
