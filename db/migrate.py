"""Numbered migrations. `PRAGMA user_version` is the number of the last one applied."""

from importlib import resources

import aiosqlite

from db.errors import StorageError


def migrations() -> dict[int, str]:
    files = resources.files("db").joinpath("migrations").iterdir()
    found = {int(f.name[:4]): f.read_text("utf-8") for f in files if f.name.endswith(".sql")}
    return dict(sorted(found.items()))


async def migrate(connection: aiosqlite.Connection) -> None:
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    known = migrations()
    if version > max(known):
        raise StorageError("it was written by a newer version of the bot; upgrade the bot")
    for number, script in known.items():
        if number > version:
            await connection.executescript(
                f"BEGIN;\n{script}\nPRAGMA user_version = {number};\nCOMMIT;"
            )
