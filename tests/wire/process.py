"""The bot as a process of its own, which can reach nothing but the stand-in."""

import asyncio
import os
import secrets
import signal
import socket
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import psutil

from bot.art.emojis import VERSION
from bot.chat.widgets.faces import KEYS, emoji_name
from tests.wire.server import PREFIX, Discord
from tests.wire.world import TOKEN

ROOT = Path(__file__).parents[2]
#: Packages that would reach the internet are hidden by those in here.
STAND_INS = Path(__file__).with_name("stand_ins")
WINDOWS = sys.platform == "win32"
KILL = signal.SIGTERM if WINDOWS else signal.SIGKILL
STOP = signal.SIGINT if WINDOWS else signal.SIGTERM
#: Set it to an installed `euchre-bot` to try that, instead of the checkout.
INSTALLED = os.environ.get("INSTALLED_BOT")


def program() -> list[str]:
    if os.environ.keys() & {"BROKEN_BOT", "SEEDED_DEALS"}:
        return [sys.executable, "-m", "tests.wire.altered"]
    return [INSTALLED] if INSTALLED else [sys.executable, "-m", "bot.cli"]


async def until(condition: Callable[[], object], seconds: float = 60, what: str = "") -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what or condition}")
        await asyncio.sleep(0.02)


def free_port() -> int:
    """Below the range that outgoing connections take theirs from, so that it stays free."""
    while True:
        port = 20_000 + secrets.randbelow(12_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Bot:
    def __init__(self, discord: Discord, folder: Path, **settings: object) -> None:
        self.discord, self.folder = discord, folder
        self.database = folder / "euchre.db"
        self.command = [*program(), "run"]
        self.settings = {
            "DISCORD_TOKEN": TOKEN,
            "EUCHRE_DATABASE": self.database,
            "EUCHRE_API_URL": discord.url + PREFIX,
            "EUCHRE_GATEWAY_URL": discord.url.replace("http", "ws"),
            "EUCHRE_HEALTH_PORT": free_port(),
            "EUCHRE_PACE": 0,
            **settings,
        }
        self.process: asyncio.subprocess.Process | None = None
        #: What every launch has printed.
        self.log = ""
        self._reading: asyncio.Task | None = None

    def environment(self, **settings: object) -> dict[str, str]:
        inherited = {
            k: v for k, v in os.environ.items() if not k.startswith(("EUCHRE_", "DISCORD_"))
        }
        path = os.pathsep.join(map(str, [STAND_INS] if INSTALLED else [STAND_INS, ROOT]))
        given = {name: str(value) for name, value in (self.settings | settings).items()}
        return inherited | {"PYTHONPATH": path} | given

    async def _spawn(self, *arguments: str, **settings: object) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            *arguments,
            cwd=self.folder,
            env=self.environment(**settings),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def cli(self, *arguments: str, **settings: object) -> tuple[int, str]:
        """Run `euchre-bot ARGUMENTS` to its end, beside the bot if that is running."""
        process = await self._spawn(*program(), *arguments, **settings)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 90)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        return process.returncode, output.decode(errors="replace").replace("\r\n", "\n")

    async def launch(self) -> None:
        self.discord.gateway.forget_sessions()
        # Not by the bot: Windows would refuse that while `stop` still had the file open.
        (ctrl_c := self.folder / "ctrl-c").unlink(missing_ok=True)
        pressed_by = ctrl_c if WINDOWS else ""
        self.process = process = await self._spawn(*self.command, CTRL_C_FILE=pressed_by)

        async def read() -> None:
            while chunk := await process.stdout.read(65536):
                self.log += chunk.decode(errors="replace")

        self._reading = asyncio.create_task(read())

    async def start(self) -> None:
        await self.launch()
        gateway = self.discord.gateway
        await until(lambda: gateway.connected or not self.running, 120, "the bot to connect")
        assert self.running, self.log

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.returncode is None

    async def exited(self) -> int:
        await until(lambda: not self.running, 60, f"the bot to exit, after:\n{self.log[-2000:]}")
        # The output ends only when every child has gone too.
        await asyncio.wait_for(self._reading, 30)
        return self.process.returncode

    async def stop(self, how: signal.Signals = STOP) -> int:
        if WINDOWS and how == STOP:
            (self.folder / "ctrl-c").touch()
        else:
            self.process.send_signal(how)
        return await self.exited()

    def _family(self) -> list[psutil.Process]:
        main = psutil.Process(self.process.pid)
        return [main, *main.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:4]) for each in self._family())

    def rss_mb(self) -> float:
        return sum(each.memory_info().rss for each in self._family()) / 1e6

    async def settle(self) -> None:
        """Wait out the work of starting, such as compiling the expert player."""
        for _ in range(600):
            before = self.cpu_seconds()
            await asyncio.sleep(1)
            if self.cpu_seconds() - before < 0.03:
                return

    async def health(self) -> dict:
        url = f"http://127.0.0.1:{self.settings['EUCHRE_HEALTH_PORT']}/health"
        async with aiohttp.request("GET", url) as answer:
            return await answer.json() | {"status": answer.status}

    def faults_logged(self) -> list[str]:
        """The bot's own failures. They come with a traceback, which Discord's do not."""
        lines = self.log.splitlines()
        pairs = zip(lines, lines[1:], strict=False)  # noqa: RUF007
        return [
            line
            for line, after in pairs
            if after.startswith("  File") and line[:1] != " " and "reconnect" not in line
        ]


@asynccontextmanager
async def hosted(
    discord: Discord, *, emojis: bool = True, **settings: object
) -> AsyncIterator[Bot]:
    """A bot, not yet started, in a folder of its own. `emojis` are those of an earlier run."""
    if emojis:
        for key in KEYS:
            discord.add_emoji(emoji_name(key, VERSION))
    with TemporaryDirectory(prefix="euchre-wire-") as folder:
        async with discord.serving():
            bot = Bot(discord, Path(folder), **settings)
            try:
                yield bot
            finally:
                if bot.running:
                    await bot.stop(KILL)
