"""In place of ngrok's package: the calls that the bot makes, with the errors that its source has.

It reads the account from ngrok.json in the current folder, at each call. The "public" side of a
tunnel is a port on loopback, which it writes to ngrok.port. Deleting that file cuts the tunnel.
"""

# ruff: noqa: ASYNC110, ASYNC240

import asyncio
import json
from contextlib import suppress
from pathlib import Path

PORT_FILE = Path("ngrok.port")


def account():
    return json.loads(Path("ngrok.json").read_text())


class SessionBuilder:
    def authtoken(self, authtoken):
        self._token = authtoken
        return self

    async def connect(self):
        if account().get("hangs"):
            await asyncio.Future()
        if self._token != account()["token"]:
            words = f"The authtoken is not valid.\nYour authtoken: {self._token}"
            raise ValueError("failed to connect session", words, "ERR_NGROK_107")
        return Session()


class Session:
    def http_endpoint(self):
        return HttpListenerBuilder()

    async def close(self):
        PORT_FILE.unlink(missing_ok=True)


class HttpListenerBuilder:
    _domain = None

    def domain(self, domain):
        self._domain = domain
        return self

    async def listen(self):
        if self._domain not in (None, account()["domain"]):
            raise ValueError("failed to start listener", "The domain is not reserved.")
        return Listener(self._domain or account().get("random", account()["domain"]))


class Listener:
    def __init__(self, domain):
        self._domain = domain

    def url(self):
        return f"https://{self._domain}"

    async def forward(self, addr):
        host, port = addr.removeprefix("tcp://").split(":")

        async def carry(reader, writer):
            inner_reader, inner_writer = await asyncio.open_connection(host, int(port))
            await asyncio.gather(_copy(reader, inner_writer), _copy(inner_reader, writer))

        server = await asyncio.start_server(carry, "127.0.0.1")
        try:
            PORT_FILE.with_suffix(".new").write_text(str(server.sockets[0].getsockname()[1]))
            PORT_FILE.with_suffix(".new").replace(PORT_FILE)
            while PORT_FILE.exists():
                await asyncio.sleep(0.02)
        finally:
            server.close()
        raise ValueError("error forwarding: the session ended")


async def _copy(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()
