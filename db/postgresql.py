"""An engine for PostgreSQL, from a URL in libpq's terms, which is how providers print them."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from rules.refusal import Refusal

_CONNECT_TIMEOUT = 10
_CHOICES = {
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "sslnegotiation": ("postgres",),
    "channel_binding": ("disable", "prefer", "require"),
    "target_session_attrs": ("any", "primary", "read-write"),
}
_FILES = "sslrootcert", "sslcert", "sslkey", "sslcrl", "passfile"
_NUMBER = "[0-9]{1,5}"
_NUMBERS = {
    "connect_timeout": _NUMBER,
    "prepared_statement_cache_size": _NUMBER,
    "port": f"{_NUMBER}(,{_NUMBER})*",
}
_KNOWN = {*_CHOICES, *_FILES, *_NUMBERS, "sslpassword", "application_name", "options"}
_READ_BY_SQLALCHEMY = {"host", "port", "user", "password", "prepared_statement_cache_size"}


def postgresql_engine(url: URL, lock_timeout: float, **options: Any) -> AsyncEngine:
    arguments = connect_arguments(url)
    url = url.difference_update_query(url.query.keys() - _READ_BY_SQLALCHEMY)
    engine = create_async_engine(url, pool_pre_ping=True, connect_args=arguments, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def on_connect(adapter: Any, _: object) -> None:
        # Not among the start-up parameters, where PgBouncer refuses it.
        adapter.run_async(lambda driver: driver.execute(f"SET lock_timeout = '{lock_timeout}s'"))

    return engine


def connect_arguments(url: URL) -> dict[str, Any]:
    """The URL's parameters as asyncpg takes them. Refuses, by name, any that cannot be honoured."""
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    if ssl := given.pop("ssl", None):
        given.setdefault("sslmode", "require" if ssl == "true" else ssl)
    for name, value in given.items():
        _check(name, value)
    given = {name: value for name, value in given.items() if name not in _READ_BY_SQLALCHEMY}
    arguments: dict[str, Any] = {
        "timeout": int(given.pop("connect_timeout", _CONNECT_TIMEOUT)) or None
    }
    if given.pop("channel_binding", None) == "require":
        # asyncpg has no channel binding. A verified certificate shuts out the same impostor.
        given.setdefault("sslrootcert", "system")
        if given.get("sslmode") != "verify-ca":
            given["sslmode"] = "verify-full"
    if given.get("sslrootcert") == "system":
        _refuse_own_certificates(given)
        del given["sslrootcert"]
        arguments["ssl"] = True  # Verified in full, against the system's authorities.
    # asyncpg reads libpq's names only from a DSN, and passes those it lacks on to the server.
    return arguments | {
        "dsn": f"postgresql://?{urlencode({'application_name': 'cruxbot'} | given)}"
    }


def _check(name: str, value: str) -> None:
    if name not in _KNOWN | _READ_BY_SQLALCHEMY:
        problem = "is a parameter that cruxbot does not support. Leave it out"
    elif name in _CHOICES and value not in _CHOICES[name]:
        problem = f"must be one of: {', '.join(_CHOICES[name])}"
    elif name in _NUMBERS and not re.fullmatch(_NUMBERS[name], value):
        problem = "must be a whole number, under 100,000"
    elif name in _FILES and (name, value) != ("sslrootcert", "system") and not _is_readable(value):
        problem = f"names {value}, which is not a file that this user can read"
    else:
        return
    raise Refusal(f"In DATABASE_URL, {name} {problem}.")


def _is_readable(file: str) -> bool:
    return os.access(file, os.R_OK) and Path(file).is_file()


def _refuse_own_certificates(given: Mapping[str, str]) -> None:
    """With the system's authorities, asyncpg would ignore these without a word."""
    for name in ("sslcert", "sslcrl"):
        if name in given:
            raise Refusal(f"In DATABASE_URL, {name} needs sslrootcert to name a file.")
