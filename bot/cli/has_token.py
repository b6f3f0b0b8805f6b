"""For scripts/launch.py: fails if there is no token."""

import sys
from contextlib import suppress

from bot.settings import SettingsError, load_settings

if __name__ == "__main__":
    with suppress(SettingsError):  # `euchre-bot run` will say what is wrong.
        settings = load_settings()
        if not settings.token:
            print("".join(f"{warning}\n" for warning in settings.warnings), end="")
            sys.exit(1)
