"""What scripts/run and scripts/run.cmd do: install the bot in .venv if need be, and start it.

Usage: launch.py [COMMAND ...], or launch.py --only-install [EXTRA]
Any Python 3 may be the one that runs this, so it keeps to old syntax and the standard library.
"""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

WINDOWS = os.name == "nt"
VENV = Path(".venv")
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
#: Newest first. The libraries have wheels for these on every system in scripts/pin.
VERSIONS = ("3.14", "3.13", "3.12", "3.11")

#: How well a Python suits. One that is newer than VERSIONS gets a try if there is no other.
FITS, TOO_NEW, NARROW, UNFIT = range(4)
PROBE = """
import platform, sys
if sys.version_info < (3, 11): print({UNFIT})
elif sys.maxsize < 2**32: print({NARROW})
elif (sys.platform, platform.machine()) == ("darwin", "x86_64") and sys.version_info >= (3, 14):
    print({UNFIT})
else: print({FITS} if "%d.%d" % sys.version_info[:2] in {VERSIONS} else {TOO_NEW})
""".format(**globals())

GET_PYTHON = "Install Python 3.13 from https://www.python.org/downloads/, and run this again."
WHY_NOT = {
    NARROW: "This Python is 32-bit, and the bot needs a 64-bit one. On a Raspberry Pi, install "
    "the 64-bit Raspberry Pi OS. Elsewhere: " + GET_PYTHON,
    UNFIT: "The bot needs Python 3.11 or newer, and on an Intel Mac at most 3.13. " + GET_PYTHON,
}
NO_WHEEL = (
    "A library that this needs is not made for this system or this Python. The bot "
    "installs on 64-bit Windows, macOS and Linux (not Alpine). On those: " + GET_PYTHON
)
WELCOME = """The bot is not on Discord yet.
  1. Try the demo in a browser, with no account
  2. Set it up on Discord, in about five minutes"""


def say(words):
    print(words, file=sys.stderr, flush=True)


def succeeds(*command):
    quiet = subprocess.DEVNULL
    return subprocess.call([str(part) for part in command], stdout=quiet, stderr=quiet) == 0


def fit_of(python):
    try:
        command = [*python, "-c", PROBE]
        quiet = subprocess.DEVNULL
        return int(subprocess.check_output(command, stdin=quiet, stderr=quiet))
    except (OSError, ValueError, subprocess.CalledProcessError):
        return UNFIT


def best_python():
    others = [["py", "-" + each] if WINDOWS else ["python" + each] for each in VERSIONS]
    tried = []
    for python in [[sys.executable], *others]:
        tried.append((fit_of(python), python))
        if tried[-1][0] == FITS:
            break
    fit, python = min(tried)
    if fit in WHY_NOT:
        sys.exit(WHY_NOT[fit])
    return python


def make_environment():
    # A moved folder or an upgraded system leaves an environment whose paths lead nowhere.
    place, here = VENV / "place", os.fsencode(str(Path.cwd()))
    moved = place.exists() and place.read_bytes().strip() != here
    if not moved and fit_of([str(PYTHON)]) <= TOO_NEW:
        return
    python = best_python()
    say("Making an environment in .venv")
    if subprocess.call([*python, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
        shutil.rmtree(str(VENV), ignore_errors=True)
        sys.exit(
            "Python could not make an environment. Keep the bot in a folder that you may write "
            "to. On Debian or Ubuntu: sudo apt install python3-venv"
        )
    place.write_bytes(here)


def install(extra=""):
    """Again only when what is wanted has changed."""
    make_environment()
    stamp = VENV / ("installed-" + (extra or "base"))
    wanted = Path("pyproject.toml").read_bytes() + Path("constraints.txt").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    say("Installing what it needs. The first time takes a minute or two.")
    if not succeeds(PYTHON, "-m", "pip", "--version"):  # An environment made by uv has no pip.
        succeeds(PYTHON, "-m", "ensurepip")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Wheels only: a build would take an hour on a small machine, and then fail.
    pip += ["--only-binary", ":all:", "--constraint", "constraints.txt"]
    pip += ["--editable", ".[" + extra + "]" if extra else "."]
    done = subprocess.run(pip, stdout=sys.stderr, stderr=subprocess.PIPE)
    sys.stderr.buffer.write(done.stderr)
    if not done.returncode:
        stamp.write_bytes(wanted)
    elif b"Retrying" in done.stderr or not re.search(b"No matching|ResolutionImp", done.stderr):
        sys.exit("The installation failed, see above. Check the network, and run this again.")
    else:
        if not list(VENV.glob("installed-*")) and fit_of([str(PYTHON)]) == TOO_NEW:
            shutil.rmtree(str(VENV))  # So that the next run takes the Python that is advised.
        sys.exit(NO_WHEEL)


def first_command():
    if subprocess.call([str(PYTHON), "-m", "bot.cli.has_token"]) == 0:
        return "run"
    if not sys.stdin.isatty():
        say("There is no DISCORD_TOKEN, so this starts the demo.")
        return "demo"
    print(WELCOME)
    choices = {"": "demo", "1": "demo", "2": "setup"}
    while True:
        answer = input("Type 1 or 2, then Enter [1]: ").strip()
        if answer in choices:
            return choices[answer]
        print("That is neither 1 nor 2.")


def main(arguments):
    # Settings and the database are found from the checkout, wherever this is called from.
    os.chdir(str(Path(__file__).resolve().parents[1]))
    if arguments[:1] == ["--only-install"]:
        return install(*arguments[1:])
    install("ngrok")  # It is small, and set-up may offer it.
    arguments = arguments or [first_command()]
    if arguments[0] == "demo":
        install("demo")
    command = [str(PYTHON), "-m", "bot.cli", *arguments]
    if not WINDOWS:
        os.execv(command[0], command)
    for number in (signal.SIGINT, signal.SIGBREAK):  # They reach the bot too, which closes first.
        signal.signal(number, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt, EOFError):
        sys.exit(main(sys.argv[1:]))
    sys.exit(130)
