"""The host's settings, from the environment and `.env`."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Settings:
    database: Path = Path("euchre.db")
    pace: float = 1.2
    #: Channel requests a second that the bot allows itself. Discord's limit is 50.
    request_rate: int = 45


def load_settings() -> Settings:
    return Settings(
        Path(os.environ.get("EUCHRE_DATABASE", "euchre.db")),
        float(os.environ.get("EUCHRE_PACE", "1.2")),
    )
