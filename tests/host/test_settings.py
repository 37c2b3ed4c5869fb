import logging
from pathlib import Path

import pytest
import simcord

from bot import create_bot
from host.logs import RedactingFormatter
from host.settings import Settings, read_settings
from rules.refusal import Refusal
from tests.dice import Script
from tests.server import Server


def settings(**given):
    return Settings(_env_file=None, **{"discord_token": "a.b.c", "database_url": ""} | given)


@pytest.mark.parametrize("typed", ["a.b.c", " a.b.c\n", "Bot a.b.c", '"a.b.c"'])
def test_a_token_is_read_as_people_paste_it(typed):
    assert settings(discord_token=typed).token() == "a.b.c"


def test_a_token_with_stray_characters_is_refused():
    with pytest.raises(Refusal, match="stray characters"):
        settings(discord_token="“a.b.c”").token()


@pytest.mark.parametrize("folder", ["/srv/crux", "/srv/50% of a bot?#"])
def test_the_database_is_in_the_home_folder(folder):
    assert settings(cruxbot_home=folder).file == Path(folder) / "cruxbot.db"


def test_a_url_needs_no_driver():
    pytest.importorskip("asyncpg", reason="the postgres extra is not installed")
    hosted = settings(database_url="postgres://crux:p%40ss@db/crux?sslmode=require")
    assert hosted.url == "postgresql+asyncpg://crux:p%40ss@db/crux?sslmode=require"
    assert settings(database_url="sqlite:////srv/x.db").url == "sqlite+aiosqlite:////srv/x.db"


@pytest.mark.parametrize(
    "typed",
    ["hunter2", "mysql://crux:hunter2@db/crux", "sqlite://", "postgresql://crux:p@hunter2@db/crux"],
)
def test_a_bad_url_is_refused_without_being_repeated(typed):
    with pytest.raises(Refusal, match="DATABASE_URL") as refusal:
        _ = settings(database_url=typed).url
    assert "hunter2" not in str(refusal.value)


async def test_privacy_shows_the_hosts_link_and_contact(database_url):
    given = settings(
        cruxbot_privacy_url="https://example.org/crux_bot", cruxbot_contact="*ask* in the lobby"
    )
    bot = create_bot(database_url, host=given.host_details)
    async with simcord.run(bot, settle_timeout=30) as env:
        server = Server(env, database_url, Script())
        card = await server.run(server.alice, "privacy")
    await bot.store.database.close()
    assert "Privacy policy: <https://example.org/crux_bot>" in card.raw
    assert r"Questions and problems: \*ask\* in the lobby" in card.raw


async def test_privacy_says_when_the_host_has_given_neither(server):
    assert (await server.run(server.alice, "privacy")).text.count("none given") == 2


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("CRUXBOT_PRIVACY_URL", "example.org/privacy"),
        ("CRUXBOT_PRIVACY_URL", "https://example.org/our policy"),
        ("CRUXBOT_CONTACT", "x" * 301),
    ],
)
def test_a_detail_that_cannot_be_shown_is_refused_by_name(name, typed):
    with pytest.raises(Refusal, match=name):
        _ = settings(**{name.lower(): typed}).host_details


def test_a_file_that_powershell_saved_is_explained(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=a.b.c", encoding="utf-16")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Refusal, match="UTF-8"):
        read_settings()


def test_every_password_in_the_url_is_a_secret():
    pytest.importorskip("asyncpg", reason="the postgres extra is not installed")
    hosted = settings(database_url='"postgres://crux:one@db/crux?password=two&sslpassword=three"')
    assert hosted.secrets == ["a.b.c", "one", "two", "three"]


def test_the_log_hides_secrets_even_in_a_traceback():
    error = OSError(
        "a.b.c postgresql://crux:hunter2@db/crux /api/v10/interactions/12/aW50ZXJh-Y3_R/callback"
        " /api/v10/webhooks/34/aW50ZXJh/messages/@original"
    )
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (OSError, error, None)})
    hidden = (
        "*** postgresql://crux:***@db/crux /api/v10/interactions/12/***/callback"
        " /api/v10/webhooks/34/***/messages/@original"
    )
    assert hidden in RedactingFormatter(["a.b.c"]).format(record)


async def test_a_running_bot_shows_what_its_host_has_set(machine, discord):
    await machine.start(CRUXBOT_PRIVACY_URL="https://example.org/p", CRUXBOT_CONTACT="the lobby")
    card = await discord.run("privacy")
    assert "Privacy policy: <https://example.org/p>" in card.text
    assert "Questions and problems: the lobby" in card.text
