"""A host at a real terminal."""

import asyncio
import os
import re
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from tests.wire.process import Bot, until

CTRL_C, CTRL_D = "\x03", "\x04"
_SPACE_OR_ESCAPE = re.compile(r"\s|\x1b\[[\d;?]*[A-Za-z]")


class Terminal:
    #: Seconds between seeing a question and answering it.
    hesitation = 0.0

    def __init__(self, handle: int, process: asyncio.subprocess.Process) -> None:
        self._handle, self.process = handle, process
        self._shown, self._seen = b"", 0

    def read(self) -> None:
        try:
            self._shown += os.read(self._handle, 65536)
        except OSError:
            asyncio.get_running_loop().remove_reader(self._handle)

    @property
    def screen(self) -> str:
        return self._shown.decode(errors="replace")

    async def sees(self, words: str, seconds: float = 60) -> None:
        """After what was seen before, however the lines are wrapped."""
        wanted = _SPACE_OR_ESCAPE.sub("", words)

        def place() -> int:
            return _SPACE_OR_ESCAPE.sub("", self.screen).find(wanted, self._seen)

        with suppress(TimeoutError):
            await until(lambda: place() >= 0 or self.process.returncode is not None, seconds)
            await until(lambda: place() >= 0, 1)
        assert place() >= 0, f"No {words!r} in:\n{self.screen}"
        self._seen = place() + len(wanted)

    def press(self, keys: str) -> None:
        os.write(self._handle, keys.encode())

    async def answer(self, question: str, line: str = "") -> None:
        await self.sees(question)
        await asyncio.sleep(self.hesitation)
        self.press(line + "\r")

    async def exited(self) -> int:
        await until(lambda: self.process.returncode is not None, 60, f"the end of {self.screen}")
        assert "Traceback" not in self.screen, self.screen
        return self.process.returncode


@asynccontextmanager
async def terminal(bot: Bot, *command: str, **settings: object) -> AsyncIterator[Terminal]:
    import fcntl
    import termios

    def attach() -> None:
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        # Tests that a script started with `&` would pass on that Ctrl-C is ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, (50, 80))
    process = await asyncio.create_subprocess_exec(
        *command,
        cwd=bot.folder,
        env=bot.environment(**settings),
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
        preexec_fn=attach,
    )
    os.close(theirs)
    opened, loop = Terminal(ours, process), asyncio.get_running_loop()
    loop.add_reader(ours, opened.read)
    try:
        yield opened
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
        loop.remove_reader(ours)
        os.close(ours)
