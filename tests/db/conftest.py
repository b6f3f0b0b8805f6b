import pytest

from db.connection import Database


@pytest.fixture
async def db(tmp_path):
    database = Database(tmp_path / "euchre.db")
    await database.open()
    yield database
    await database.close()
