"""Where the compiled kernel is kept. This does not import numba."""

import hashlib
import os
import platform
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

_HERE = Path(__file__).parent
KERNEL, _IN_THE_INSTALL = _HERE / "kernel", _HERE / "__pycache__"
_COMPILED = "machine layout rules conventions features policy worlds playouts"


def _fingerprint() -> str:
    """Numba watches only the file that holds a function, not those that it calls into."""
    digest = hashlib.sha256(f"{sys.version} {platform.machine()} {version('numba')}".encode())
    for name in _COMPILED.split():
        digest.update((KERNEL / f"{name}.py").read_bytes())
    digest.update((_HERE.parent / "cards.py").read_bytes())
    return digest.hexdigest()[:16]


def _homes() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _IN_THE_INSTALL
    with suppress(RuntimeError):  # A service's user may have no home.
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "euchre-bot"
    yield Path(tempfile.gettempdir())


def _is_ours(folder: Path) -> bool:
    """The cache holds code that will be run, so it may not be another user's."""
    return sys.platform == "win32" or folder.lstat().st_uid == os.getuid()


@cache
def cache_folder() -> Path:
    """The first place that can be written, so that a read-only install works too."""
    name = f"euchre-kernel-{_fingerprint()}"
    for home in _homes():
        with suppress(OSError):
            folder = home / name
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if _is_ours(folder) and os.access(folder, os.W_OK):
                return folder
    return Path(tempfile.mkdtemp(prefix=name))
