"""Python, tuned for a process that must answer every click quickly."""

import asyncio
import gc
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")

#: Each request to Discord holds a socket, and some systems allow a process only 256 files.
OPEN_FILES = 16384


def run_tuned(work: Coroutine[Any, Any, T]) -> T:
    # By default the loop waits 5 ms, after every system call, for a thread that draws a picture.
    sys.setswitchinterval(0.0005)
    # Garbage collection holds up every click: keep the small ones short, and the full ones rare.
    gc.set_threshold(1000, 2, 500)
    if sys.platform == "win32":
        return asyncio.run(work)
    import resource

    import uvloop

    with suppress(ValueError, OSError):
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    return uvloop.run(work)


@contextmanager
def loading() -> Iterator[None]:
    """What is made here lives long, so looking for garbage among it would only waste time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
