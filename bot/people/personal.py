"""Usual partners and preferences, as personal data."""

from typing import Any

from db import pairs
from db.connection import Database
from db.preferences import chosen_preferences, forget_preferences


class SavedPairs:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        names = await pairs.names_of(self._db, user_id)
        return [{"server": str(guild_id), "pair": name} for guild_id, name in names]

    async def forget(self, user_id: int) -> None:
        await pairs.delete_user(self._db, user_id)

    async def forget_guild(self, guild_id: int) -> None:
        await pairs.delete_guild(self._db, guild_id)


class StoredPreferences:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        return [{key: on} for key, on in (await chosen_preferences(self._db, user_id)).items()]

    async def forget(self, user_id: int) -> None:
        await forget_preferences(self._db, user_id)

    async def forget_guild(self, guild_id: int) -> None:
        """They belong to no server."""
