"""Saved state that is safe to change: JSON with a version, and an upgrade from each older one.

A field with a default may be added at any time, since readers skip what they do not know.
Renaming a field, or changing what it means, takes a new upgrade.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import msgspec

T = TypeVar("T")


class NewerVersion(ValueError):
    """Written by a later release. Reading it as this one's could silently lose a part."""


class Codec(Generic[T]):
    def __init__(self, kind: type[T], *upgrades: Callable[[Any], Any]) -> None:
        """`upgrades` take plain data from version 1 to 2, from 2 to 3, and so on."""
        self._kind, self._upgrades = kind, upgrades
        self.version = len(upgrades) + 1

    def encode(self, state: T) -> str:
        return msgspec.json.encode({"version": self.version, "state": state}).decode()

    def decode(self, text: str) -> T:
        match msgspec.json.decode(text):
            case {"version": int(version), "state": data}:
                pass
            case data:
                version = 1
        if version > self.version:
            raise NewerVersion
        for upgrade in self._upgrades[version - 1 :]:
            data = upgrade(data)
        return msgspec.convert(data, self._kind)
