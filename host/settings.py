"""Settings, from the environment or a `.env` file in the working directory."""

import re
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from cogs.ui.client import HostDetails
from db.postgresql import connect_arguments
from rules.refusal import Refusal

GET_A_TOKEN = """
  1. Open https://discord.com/developers/applications and choose or create an application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file named .env in this folder, or in the environment.
To try the bot without a token, run: cruxbot demo"""
_LONGEST_DETAIL = 300


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("")
    cruxbot_home: Path = Path("~/.local/share/cruxbot")
    cruxbot_privacy_url: str = ""
    cruxbot_contact: str = ""

    def token(self) -> str:
        token = _unquoted(self.discord_token.get_secret_value()).removeprefix("Bot ")
        if not token:
            raise Refusal(f"DISCORD_TOKEN is not set.{GET_A_TOKEN}")
        if not re.fullmatch(r"[!-~]+", token):
            raise Refusal(f"DISCORD_TOKEN has spaces or stray characters in it.{GET_A_TOKEN}")
        return token

    @property
    def host_details(self) -> HostDetails:
        url, contact = _unquoted(self.cruxbot_privacy_url), _unquoted(self.cruxbot_contact)
        for name, value in (("CRUXBOT_PRIVACY_URL", url), ("CRUXBOT_CONTACT", contact)):
            if len(value) > _LONGEST_DETAIL:
                raise Refusal(f"{name} can be at most {_LONGEST_DETAIL} characters long.")
        if url and not re.fullmatch(r"https?://[^\s<>]+", url):
            raise Refusal("CRUXBOT_PRIVACY_URL must be a link, like https://example.org/privacy.")
        return HostDetails(url, contact)

    @property
    def home(self) -> Path:
        return self.cruxbot_home.expanduser().absolute()

    @property
    def default_file(self) -> Path:
        return self.home / "cruxbot.db"

    @cached_property
    def database(self) -> URL:
        """Printing it hides its password."""
        typed = _unquoted(self.database_url.get_secret_value())
        return _read_url(typed) if typed else make_url(sqlite_url(self.default_file))

    @property
    def url(self) -> str:
        """With its password."""
        return self.database.render_as_string(hide_password=False)

    @property
    def file(self) -> Path | None:
        """None on PostgreSQL."""
        is_sqlite = self.database.get_backend_name() == "sqlite"
        return Path(self.database.database or "") if is_sqlite else None

    @property
    def place(self) -> str:
        """Where the data is, fit to print."""
        url = self.database
        return str(self.file or f"PostgreSQL database {url.database} on {url.host or 'this host'}")

    @property
    def secrets(self) -> list[str]:
        query = self.database.normalized_query
        in_query = (*query.get("password", ()), *query.get("sslpassword", ()))
        return [secret for secret in (self.token(), self.database.password, *in_query) if secret]


def read_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise Refusal("The .env file is not UTF-8 text. Save it again as UTF-8.") from None


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite+aiosqlite", database=str(file)).render_as_string()


def _unquoted(typed: str) -> str:
    """Docker's --env-file passes quotes on as part of the value."""
    return typed.strip().strip("\"'")


def _read_url(typed: str) -> URL:
    """Takes a URL as hosting providers print it, without the name of a driver."""
    wanted = "DATABASE_URL must look like sqlite:///path/to/file.db or postgresql://user:password@host/name"
    try:
        url = make_url(typed)
    except (ArgumentError, ValueError):
        raise Refusal(f"{wanted}.") from None
    backend = url.get_backend_name()
    if backend == "sqlite" and url.database and url.database != ":memory:":
        return make_url(sqlite_url(Path(url.database).expanduser().absolute()))
    if backend not in ("postgres", "postgresql"):
        raise Refusal(f"{wanted}.")
    if "@" in (url.host or ""):
        raise Refusal("In DATABASE_URL, write each @ in the password as %40.")
    if not find_spec("asyncpg"):
        raise Refusal("PostgreSQL needs its driver. Install cruxbot again with the postgres extra.")
    connect_arguments(url)  # So that a bad parameter is refused before anything is done.
    return url.set(drivername="postgresql+asyncpg")
