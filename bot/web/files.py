"""The page's files."""

from functools import partial
from pathlib import Path

from aiohttp import hdrs, web

PAGE = Path(__file__).with_name("page")
# Asked about at every load, so that an upgrade never meets an old script.
_HEADERS = {hdrs.CACHE_CONTROL: "no-cache", hdrs.VARY: hdrs.ACCEPT_ENCODING}
# WebKit would ask again for each card that it draws, and leave the card blank meanwhile.
_ART_HEADERS = _HEADERS | {hdrs.CACHE_CONTROL: "max-age=3600"}


async def _answer(path: Path, request: web.Request) -> web.FileResponse:
    response = web.FileResponse(path, headers=_ART_HEADERS if path.name == "art.svg" else _HEADERS)
    # aiohttp would end even an empty answer, such as a 304, with its compressor's last bytes.
    partly = any(name.lower().startswith(("if-", "range")) for name in request.headers)
    if request.method == hdrs.METH_GET and not partly:
        response.enable_compression()
    return response


def file_routes() -> list[web.RouteDef]:
    return [
        web.get("/" + path.name.removeprefix("index.html"), partial(_answer, path))
        for path in PAGE.iterdir()
    ]
