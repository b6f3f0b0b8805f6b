"""Python, tuned for a process that must answer every click quickly."""

import asyncio
import atexit
import gc
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")

#: Each request to Discord holds a socket, and some systems allow a process only 256 files.
OPEN_FILES = 16384
#: Windows' own numbers.
STD_INPUT_HANDLE, QUICK_EDIT, EXTENDED_FLAGS = -10, 0x40, 0x80


def run_tuned(work: Coroutine[Any, Any, T]) -> T:
    # By default the loop waits 5 ms, after every system call, for a thread that draws a picture.
    sys.setswitchinterval(0.0002)
    # Garbage collection holds up every click: keep the small ones short, and the full ones rare.
    gc.set_threshold(5000, 2, 100)
    if sys.platform == "win32":
        from ctypes import byref, windll, wintypes

        # In QuickEdit mode a click in the window holds the next line of the log, and every game.
        kernel, mode = windll.kernel32, wintypes.DWORD()
        keyboard = wintypes.HANDLE(kernel.GetStdHandle(STD_INPUT_HANDLE))
        if kernel.GetConsoleMode(keyboard, byref(mode)):
            kernel.SetConsoleMode(keyboard, mode.value & ~QUICK_EDIT | EXTENDED_FLAGS)
            atexit.register(kernel.SetConsoleMode, keyboard, mode)
        return asyncio.run(work)
    import resource

    import uvloop

    with suppress(ValueError, OSError):
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    return uvloop.run(work)


def on_stop_signal(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))
    else:
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, stop)


@contextmanager
def loading() -> Iterator[None]:
    """What is made here lives long, so looking for garbage among it would only waste time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
