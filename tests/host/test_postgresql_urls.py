"""URLs as providers print them, against a server that takes nothing but TLS."""

import asyncio
import shutil
from contextlib import aclosing

import pytest
from sqlalchemy import make_url, text

from db.database import Database
from db.errors import DatabaseError
from db.postgresql import connect_arguments
from host.settings import Settings
from tests.host.sample_campaign import hurt_now, start_campaign
from tests.postgres import running_postgres, self_signed


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """Makes a URL, in which {ca} is the server's authority and {other} is not."""
    folder = tmp_path_factory.mktemp("certificates")
    self_signed(folder / "other.crt", folder / "other.key")
    with running_postgres(tls=True) as server:
        shutil.copy(server.certificate, folder / "ca.crt")
        base = server.empty_database().replace("postgresql+asyncpg", "postgres")
        files = {
            "ca": folder / "ca.crt",
            "other": folder / "other.crt",
            "key": folder / "other.key",
        }

        def url(query):
            return f"{base}?{query.format(**files)}"

        url.ca, url.password = str(files["ca"]), server.password
        yield url


async def ask(url, sql):
    settings = Settings(_env_file=None, database_url=url)
    async with aclosing(Database(settings.url)) as database, database.reading() as connection:
        return await connection.scalar(text(sql))


@pytest.mark.parametrize(
    "query",
    [
        "",
        "sslmode=require",
        "ssl=true",
        "ssl=require",
        "sslmode=require&connect_timeout=10",
        "sslmode=require&connect_timeout=0&channel_binding=prefer",
        "sslmode=verify-ca&sslrootcert={ca}",
        "sslmode=verify-full&sslrootcert={ca}&target_session_attrs=read-write",
        "sslmode=require&channel_binding=require&sslrootcert={ca}",
        "sslmode=require&sslcert={other}&sslkey={key}&sslnegotiation=postgres",
    ],
)
async def test_a_providers_url_connects_over_tls(hosted, query):
    assert await ask(hosted(query), "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")


@pytest.mark.parametrize(
    ("query", "setting", "value"),
    [
        ("", "lock_timeout", "5s"),
        ("", "application_name", "cruxbot"),
        ("application_name=my+bot", "application_name", "my bot"),
        ("options=-c%20search_path%3Dcrux", "search_path", "crux"),
    ],
)
async def test_settings_reach_the_server(hosted, query, setting, value):
    assert await ask(hosted(query), f"SHOW {setting}") == value


@pytest.mark.parametrize(
    "query", ["sslmode=require&channel_binding=require", "sslmode=verify-full&sslrootcert=system"]
)
async def test_the_bot_plays_on_a_server_that_the_system_trusts(hosted, machine, discord, query):
    where = {"guild": len(query)}
    process = await machine.start(DATABASE_URL=hosted(query), SSL_CERT_FILE=hosted.ca)
    await start_campaign(discord, **where)
    assert "500 → 499" in (await hurt_now(discord, **where)).text
    assert hosted.password not in process.output


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("sslmode=require&channel_binding=require", "channel_binding=require"),
        ("sslmode=verify-full", "set sslrootcert"),
        ("sslrootcert=system", "set sslrootcert"),
        ("sslmode=verify-ca&sslrootcert={other}", "set sslrootcert"),
        ("sslmode=verify-ca&sslrootcert={key}", "set sslrootcert"),
        ("sslmode=verify-ca&sslrootcert=missing.crt", "sslrootcert names missing.crt"),
        ("sslrootcert=system&sslcert={other}", "sslcert needs sslrootcert"),
        ("sslmode=required", "sslmode must be one of"),
        ("sslnegotiation=direct", "sslnegotiation"),
        ("connect_timeout=soon", "connect_timeout must be"),
        ("port=high", "port"),
        ("pgbouncer=true", "pgbouncer is a parameter"),
    ],
)
async def test_status_2_names_the_parameter(hosted, machine, query, named):
    process = await machine.cruxbot("run", DATABASE_URL=hosted(query))
    assert (process.status, named in process.output) == (2, True), process.output
    assert hosted.password not in process.output


async def test_several_hosts_can_be_given_as_parameters(hosted):
    url = make_url(hosted(""))
    hosts = f"host={url.host},{url.host}&port={url.port},{url.port}"
    assert await ask(f"postgres://crux:{url.password}@/postgres?{hosts}", "SELECT 1") == 1


async def test_channel_binding_refuses_a_certificate_for_another_name(hosted):
    url = hosted("sslmode=require&channel_binding=require&sslrootcert={ca}")
    with pytest.raises(DatabaseError) as error:
        await ask(url.replace("127.0.0.1", "localhost"), "SELECT 1")
    assert "Hostname mismatch" in error.value.for_host


async def test_a_server_without_tls_is_not_used_when_tls_is_required(postgres, machine):
    url = f"{postgres.empty_database()}?sslmode=require"
    process = await machine.cruxbot("run", DATABASE_URL=url)
    assert process.status == 2
    assert "Check sslmode" in process.output


async def test_a_silent_server_is_worth_another_try(machine):
    callers = []
    silent = await asyncio.start_server(lambda _, writer: callers.append(writer), "127.0.0.1", 0)
    url = f"postgres://crux@127.0.0.1:{silent.sockets[0].getsockname()[1]}/crux?connect_timeout=1"
    assert connect_arguments(make_url(url))["timeout"] == 1
    process = await machine.cruxbot("run", DATABASE_URL=url)
    for listener in (*callers, silent):
        listener.close()
    assert process.status == 1
    assert "The database cannot be reached." in process.output
