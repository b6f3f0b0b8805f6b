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
#: On Windows a virtual environment's python.exe only launches this one, which could outlive it.
_PYTHON: str = vars(sys)["_base_executable"] if psutil.WINDOWS else sys.executable


def open_upload(
    data: bytes, seconds: float = MOST_SECONDS, memory: int = MOST_MEMORY
) -> list[Grid]:
    """As `cells.grids_in`. It blocks, so run it in a thread."""
    # The child must find this copy of the code and its libraries.
    paths = [str(Path(__file__).parents[4]), *filter(None, sys.path)]
    with (
        subprocess.Popen(
            [_PYTHON, "-P", "-m", cells.__name__],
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
            child.kill()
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


def _watch(child: "subprocess.Popen[bytes]", seconds: float, memory: int) -> None:
    """From outside, because only Linux enforces a limit that a process sets on its own memory."""
    deadline = time.monotonic() + seconds
    while child.poll() is None:
        if time.monotonic() > deadline:
            raise Refusal(f"That takes over {seconds:g} seconds to open. {_ADVICE}")
        with suppress(psutil.Error):
            if psutil.Process(child.pid).memory_info().rss > memory:
                raise Refusal(f"That takes over {memory // 10**6} MB of memory to open. {_ADVICE}")
        time.sleep(0.01)
