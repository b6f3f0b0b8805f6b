"""Getting expert ready, once for the whole process, without holding anything up.

The first start compiles the kernel in a process of its own, at low priority: here the compiler
would hold the GIL and keep its memory. Later starts only load the result.
"""

import atexit
import logging
import os
import platform
import subprocess
import sys
import threading
from pathlib import Path

from filelock import FileLock

from euchre.ai import players
from euchre.ai.cache import KERNEL, cache_folder

log = logging.getLogger(__name__)

_COMPILE = "from bot.thinking.warming import compile_politely; compile_politely()"
_starting = threading.Lock()
_ready, _finished, _exiting = threading.Event(), threading.Event(), threading.Event()


def is_ready() -> bool:
    return _ready.is_set()


def start() -> None:
    if _starting.acquire(blocking=False):
        thread = threading.Thread(target=_warm, name="warming", daemon=True)
        thread.start()
        atexit.register(_stop, thread)


def wait(timeout: float | None = None) -> bool:
    """Block until expert is ready or has failed to load. False if the time ran out first."""
    start()
    return _finished.wait(timeout)


def _stop(thread: threading.Thread) -> None:
    _exiting.set()
    thread.join(3)  # A thread that is cut off inside LLVM can crash the exit.


def _warm() -> None:
    try:
        if not _is_compiled():
            log.info("Compiling the expert player, once. Until then club plays for it.")
            _run_compiler()
        if not _exiting.is_set():
            players.prepare()
            _ready.set()
    except Exception:
        log.exception("The expert player could not be loaded, so club plays for it.")
    finally:
        _finished.set()


def _run_compiler() -> None:
    # The child must find this copy of the code, and this cache, wherever it is started from.
    paths = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    environment["NUMBA_CACHE_DIR"] = str(cache_folder().parent)
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _COMPILE],
        env=environment,
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    ) as compiler:
        while compiler.poll() is None:
            if _exiting.wait(0.05):
                compiler.kill()


def _stamp() -> str:
    """Numba compiles again for another processor, or when the source has moved or been touched."""
    return f"{platform.node()} {KERNEL} {(KERNEL / 'playouts.py').stat().st_mtime}"


def _is_compiled() -> bool:
    marker = cache_folder() / "compiled"
    return marker.exists() and marker.read_text("utf-8") == _stamp()


def compile_once() -> None:
    """Fill the cache. Of several processes that ask at once, one does the work."""
    with FileLock(cache_folder() / "compiling"):
        if not _is_compiled():
            players.prepare()
            (cache_folder() / "compiled").write_text(_stamp(), "utf-8")


def compile_politely() -> None:
    if sys.platform != "win32":
        os.nice(5)
    compile_once()
