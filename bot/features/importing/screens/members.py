"""The member who was chosen in a menu."""

from typing import Any

from bot.chat.delivery.interactions import Interaction
from bot.core.names import one_line
from bot.core.refusal import Refusal
from db.imports import Named


def picked_person(interaction: Interaction) -> Named | None:
    """Who was chosen in a user menu. None if it was cleared."""
    data: Any = interaction.data
    if not data.get("values"):
        return None
    (key,), resolved = data["values"], data["resolved"]
    user, member = resolved["users"][key], resolved.get("members", {}).get(key, {})
    if user.get("bot"):
        raise Refusal("That is a bot. Choose a person.")
    name = member.get("nick") or user.get("global_name") or user["username"]
    return Named(int(key), one_line(name)[:32])
