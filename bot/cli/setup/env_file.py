"""Saving answers in `.env`, whose other lines stay as they are."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from bot.cli.setup.asking import say
from bot.settings import ENV_FILE, INVISIBLE, SettingsError, unquoted
from db.files import write_through
from euchre.files.text import text_of


def save(**values: object) -> None:
    """An empty value removes the setting. The file is whole whenever the process dies."""
    path = ENV_FILE.resolve()
    try:
        text = text_of(path.read_bytes()).translate(INVISIBLE) if path.exists() else ""
        for name, value in values.items():
            text = _with(text, name, str(value))
        _write(path, text.encode("utf-8", "surrogateescape"))
    except OSError as error:
        raise SettingsError(f"Cannot save {path}: {error.strerror}.") from None
    for name, value in values.items():
        if unquoted(os.environ.pop(name, "")) not in ("", str(value)):
            say(f"{name} is also set in the environment, which wins at later starts. Unset it.")


def _with(text: str, name: str, value: str) -> str:
    sets_it = re.compile(rf"(?i)\s*((export|set)\s+|\$env:)?'?{name}'?\s*=").match
    lines, end = text.splitlines(), "\r\n" if "\r\n" in text else "\n"
    place = next((at for at, line in enumerate(lines) if sets_it(line)), len(lines))
    lines = [line for line in lines if not sets_it(line)]
    if value:
        lines.insert(place, f"{name}={value}")
    return "".join(line + end for line in lines)


def _write(path: Path, data: bytes) -> None:
    handle, name = tempfile.mkstemp(prefix=f"{path.name}.", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            if sys.platform == "win32":  # It ignores the mode that mkstemp asks for.
                only_me = ["/inheritance:r", "/grant:r", f"{psutil.Process().username()}:F"]
                if subprocess.run(["icacls", name, *only_me], capture_output=True).returncode:
                    say(f"This disk cannot keep {path} from the computer's other users.")
            file.write(data)
            write_through(file)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
