import logging
import os

import pytest
from hypothesis import settings

from tests.support.club import open_club
from tests.support.web import open_web_club

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, because the tests in `wire` mostly wait."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    """Those that wait longest go first, so that the rest run meanwhile."""
    items.sort(key=lambda item: item.path.name != "test_endurance.py")


@pytest.fixture
async def club(tmp_path, caplog, request):
    """The bot catches its own failures, so one in its log fails the test."""
    opening = open_web_club if request.node.get_closest_marker("web") else open_club
    async with opening(tmp_path / "euchre.db") as club:
        yield club
    if not request.node.get_closest_marker("logs_errors"):
        records = caplog.get_records("call")
        assert [r.getMessage() for r in records if r.levelno >= logging.ERROR] == []
