from pathlib import Path

import pytest

from tests.game import Game
from tests.postgres import running_postgres
from tests.server import serving

SLOW_FOLDERS = {Path(__file__).with_name(name) for name in ("play", "host")}


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path / 'cruxbot.db'}"


@pytest.fixture
async def server(database_url):
    async with serving(database_url) as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def either_url(request, database_url):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return database_url
    return request.getfixturevalue("postgres").empty_database()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as failed")


def pytest_itemcollected(item):
    if item.path.parent in SLOW_FOLDERS or "postgres" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report
