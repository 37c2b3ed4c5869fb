"""`cruxbot migrate`, and what `cruxbot run` does with an older database."""

import asyncio
import random
from contextlib import aclosing

import pytest
from typer.testing import CliRunner

from bot import create_bot
from db.migrate import migrate, stored_version, versions
from host import cli
from host.backups import Backups
from rules.refusal import Refusal
from tests.db.next_release import next_release
from tests.db.party import Party, contents


@pytest.fixture
def cruxbot(tmp_path, monkeypatch):
    """In this process, where `next_release` has its effect."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "start_logging", lambda secrets: None)
    monkeypatch.setattr(cli.os, "umask", lambda mask: None)

    async def log_in(*_):
        pytest.fail("The bot got as far as Discord.")

    monkeypatch.setattr("discord.Client.login", log_in)

    def run(url, *arguments):
        env = {"DATABASE_URL": url, "DISCORD_TOKEN": "a.b.c", "CRUXBOT_HOME": str(tmp_path)}
        return CliRunner().invoke(cli.app, arguments, env=env, catch_exceptions=False)

    return run


def test_postgresql_is_migrated_only_on_the_hosts_word(cruxbot, postgres, tmp_path):
    url, old = postgres.empty_database(), versions()[0]
    assert cruxbot(url, "migrate").exit_code == 0  # An empty one has nothing to lose.
    with next_release(tmp_path):
        for command, status in {"run": 2, "migrate": 2, "doctor": 1}.items():
            refused = cruxbot(url, command)
            assert refused.exit_code == status
            assert "cruxbot migrate --backed-up" in refused.output
        assert asyncio.run(stored_version(url)) == old
        assert cruxbot(url, "migrate", "--backed-up").exit_code == 0
        assert asyncio.run(stored_version(url)) == "next"
        assert cruxbot(url, "doctor").exit_code == 0


async def test_the_documented_dump_restores_a_database_from_before_a_migration(postgres, tmp_path):
    url = postgres.empty_database()
    await migrate(url)
    async with aclosing(Party(url, random.Random(1))) as party:
        await party.start()
        await party.join("Mara")
    before = await contents(url)
    postgres.run("pg_dump", "--format=custom", "--file=cruxbot.dump", "postgres")
    with next_release(tmp_path):
        await migrate(url, lambda: None)
    postgres.run("createdb", "restored")
    postgres.run("pg_restore", "--single-transaction", "--dbname=restored", "cruxbot.dump")
    restored = url.removesuffix("postgres") + "restored"
    assert await stored_version(restored) == versions()[0]
    assert await contents(restored) == before


async def test_a_bot_made_in_code_does_not_migrate_postgresql_either(postgres, tmp_path):
    url, old = postgres.empty_database(), versions()[0]
    await migrate(url)
    with next_release(tmp_path), pytest.raises(Refusal, match="take a backup"):
        await create_bot(url).setup_hook()
    assert await stored_version(url) == old


def test_sqlite_is_backed_up_whatever_the_host_says(cruxbot, database_url, tmp_path):
    cruxbot(database_url, "migrate")
    with next_release(tmp_path):
        assert "is at schema next" in cruxbot(database_url, "migrate", "--backed-up").output
    assert len(Backups(tmp_path / "cruxbot.db").of_kind("before-migration")) == 1
