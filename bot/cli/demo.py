"""`euchre-bot demo`: play in a browser, with no Discord account."""

import argparse
import asyncio
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.arguments import whole_number
from bot.cli.browser import open_page
from bot.core.logs import set_up_logging
from bot.operation.runtime import on_stop_signal
from bot.settings import RUN_SETUP, Settings, SettingsError, load_settings

#: What the `demo` extra installs.
MODULES = ("simcord", "markdown_it", "linkify_it", "regex")
NOT_INSTALLED = (
    "The demo is an optional extra, and is not installed. "
    'In the project\'s folder, run: python -m pip install ".[demo]"'
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=whole_number(0, 65535), default=0, help="on 127.0.0.1 (default: a free one)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    if not all(map(find_spec, MODULES)):
        print(NOT_INSTALLED, file=sys.stderr)
        return 1
    from simcord import SetupError

    try:
        given = load_settings()
        set_up_logging("DEBUG" if given.log_level == "DEBUG" else "WARNING")
        with TemporaryDirectory(prefix="euchre-demo-") as folder:
            # Only the pace carries over: never the host's database, token or addresses.
            settings = Settings(Path(folder, "demo.db"), given.pace)
            asyncio.run(_serve(settings, args.port, browse=not args.no_browser))
    except (SettingsError, SetupError) as error:
        print(f"The demo could not start: {error}", file=sys.stderr)
        return 1
    except TimeoutError:
        print("The demo could not start: this machine is too busy. Try again.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


async def _serve(settings: Settings, port: int, *, browse: bool) -> None:
    from bot.demo.world import open_demo

    stop = asyncio.Event()
    on_stop_signal(stop.set)
    print("Starting the demo...", flush=True)
    async with open_demo(settings, port) as demo:
        print(f"Open {demo.url}\nThen press Deal me in. Ctrl-C stops.")
        print(f"To play on your own Discord server, {RUN_SETUP}.", flush=True)
        if browse and not stop.is_set():
            open_page(demo.url)
        await stop.wait()
