"""The page's files, read and compressed once."""

import gzip
import hashlib
from importlib.resources import files
from typing import NamedTuple

from aiohttp import hdrs, web

_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}


class File(NamedTuple):
    content_type: str
    plain: bytes
    packed: bytes
    tag: str

    async def answer(self, request: web.Request) -> web.Response:
        # Asked about at every load, so that an upgrade never meets an old script.
        headers = {
            "Cache-Control": "no-cache",
            "ETag": f'W/"{self.tag}"',
            "Vary": "Accept-Encoding",
        }
        if any(tag.value == self.tag for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        body = self.plain
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            body, headers["Content-Encoding"] = self.packed, "gzip"
        return web.Response(
            body=body, headers=headers, content_type=self.content_type, charset="utf-8"
        )


def page_files() -> dict[str, File]:
    """By their path on the server."""
    found = {}
    for entry in files("bot.web").joinpath("page").iterdir():
        if content_type := _TYPES.get(entry.name.rpartition(".")[2]):
            data, path = entry.read_bytes(), "/" + entry.name.removeprefix("index.html")
            tag = hashlib.sha256(data).hexdigest()[:16]
            found[path] = File(content_type, data, gzip.compress(data), tag)
    return found
