"""The running bot's tunnel, against the stand-in for ngrok."""

import json

import aiohttp

from tests.wire.pages import web_settings
from tests.wire.players import Tally, parties
from tests.wire.process import until

AUTHTOKEN, DOMAIN = "2abc_NotARealAuthtoken", "club.ngrok.invalid"


async def test_games_go_on_while_the_tunnel_is_refused_cut_or_silent(bot):
    def account(**how):
        (bot.folder / "ngrok.json").write_text(json.dumps({"domain": DOMAIN, **how}))

    port = bot.folder / "ngrok.port"
    bot.settings |= web_settings()
    bot.settings |= {"EUCHRE_WEB_URL": f"https://{DOMAIN}", "EUCHRE_NGROK_TOKEN": AUTHTOKEN}
    (party,) = parties(bot.discord, 1, Tally(), size=1, level="club")
    account(token="another")
    await bot.start()
    await until(lambda: "games in Discord go on. ngrok says: failed to connect" in bot.log)
    await party.move()

    account(token=AUTHTOKEN)
    await until(port.exists)
    async with aiohttp.request("GET", f"http://127.0.0.1:{port.read_text()}/") as page:
        assert f"wss://{DOMAIN}" in page.headers["Content-Security-Policy"]

    account(hangs=True)
    port.unlink()
    await until(lambda: "the session ended. Trying again in 1 s" in bot.log)
    await party.move()
    assert len(party.tally.moves) == 2
    assert await bot.stop() == 0
    assert (AUTHTOKEN in bot.log, bot.faults_logged()) == (False, []), bot.log
