"""For scripts/run: succeeds, and says how to get a token, if there is none."""

import sys

from bot.settings import HOW_TO_GET_A_TOKEN, SettingsError, load_settings


def lacks_token() -> bool:
    try:
        settings = load_settings()
    except SettingsError:
        return False  # `euchre-bot run` will say what is wrong.
    if not settings.token:
        print("There is no DISCORD_TOKEN, so this starts the demo, which needs no Discord account.")
        print(f"To play on Discord: {HOW_TO_GET_A_TOKEN} (docs/setup.md has each step).")
        print(*settings.warnings, sep="\n")
    return not settings.token


if __name__ == "__main__":
    sys.exit(not lacks_token())
