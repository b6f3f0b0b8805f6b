"""How a night is saved."""

from typing import Any

import msgspec

from bot.core.documents import Codec
from bot.features.nights.model import Night
from euchre.rules import Rules


def _from_version_1(old: list[Any]) -> dict[str, Any]:
    """Arrays become objects. The names are those that version 1 had, in its order."""

    def named(names: str, values: list[Any]) -> dict[str, Any]:
        return dict(zip(names.split(), values, strict=False))

    night = named(
        "id guild_id channel_id organiser_id opened_at format rules length byes timer pace stage "
        "entrants teams rounds plan planned_for next_at paused ending threads closed",
        old,
    )
    rounds = [named("sittings byes deals forced", one) for one in night["rounds"]]
    sitting = "sheet seated held thread_id admitted called table_id done"
    return night | {
        "rules": msgspec.to_builtins(Rules.of(night["rules"])),
        "entrants": [named("user_id name moderator presence wish", e) for e in night["entrants"]],
        "rounds": [r | {"sittings": [named(sitting, s) for s in r["sittings"]]} for r in rounds],
    }


NIGHTS = Codec(Night, _from_version_1)
