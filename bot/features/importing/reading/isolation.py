"""Opening an upload in a child process, since a few kilobytes can unpack into gigabytes."""

import io
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from bot.core.refusal import Refusal
from bot.features.importing.reading import cells
from bot.features.importing.reading.cells import MOST_MEMORY, MOST_SECONDS, SAVE_AS, Grid

_ADVICE = "Copy the results to a new sheet, or save them as CSV."


def open_upload(
    data: bytes, seconds: float = MOST_SECONDS, memory: int = MOST_MEMORY
) -> list[Grid]:
    """As `cells.grids_in`. It blocks, so run it in a thread."""
    # The child must find this copy of the code, wherever the bot is started from.
    paths = [str(Path(__file__).parents[4]), *filter(None, [os.environ.get("PYTHONPATH")])]
    with (
        subprocess.Popen(
            [sys.executable, "-P", "-m", cells.__name__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as child,
        ThreadPoolExecutor(1) as piping,
    ):
        output = piping.submit(child.communicate, data)
        try:
            _watch(child, seconds, memory)
        finally:
            if child.poll() is None:
                for one in reversed(_family(child)):
                    with suppress(psutil.Error):
                        one.kill()
    if child.returncode:
        raise Refusal(f"That is damaged, or far too large once unpacked. {SAVE_AS}")
    grids: list[Grid] = []
    for line in map(json.loads, io.BytesIO(output.result()[0])):  # By rows, to let moves in.
        if isinstance(line, str):
            raise Refusal(line)
        if isinstance(line, dict):
            grids.append(Grid(**line))
        else:
            grids[-1].rows.append((line[0], line[1]))
    return grids


def _family(child: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    """In a virtual environment on Windows, python.exe only launches the real one."""
    try:
        process = psutil.Process(child.pid)
        return [process, *(process.children() if psutil.WINDOWS else ())]
    except psutil.NoSuchProcess:
        return []


def _watch(child: "subprocess.Popen[bytes]", seconds: float, memory: int) -> None:
    """From outside, because only Linux enforces a limit that a process sets on its own memory."""
    deadline = time.monotonic() + seconds
    while child.poll() is None:
        if time.monotonic() > deadline:
            raise Refusal(f"That takes over {seconds:g} seconds to open. {_ADVICE}")
        with suppress(psutil.Error):
            if sum(one.memory_info().rss for one in _family(child)) > memory:
                raise Refusal(f"That takes over {memory // 10**6} MB of memory to open. {_ADVICE}")
        time.sleep(0.01)
