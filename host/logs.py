"""The log: standard error, with no secret in it."""

import logging
import re
from collections.abc import Iterable
from urllib.parse import quote

_HIDDEN = "***"
_URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)\S+(?=@)")
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, since libraries put URLs in their exceptions."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [form for secret in secrets for form in (secret, quote(secret, safe=""))]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        for pattern in (_URL_PASSWORD, _INTERACTION_TOKEN):
            text = pattern.sub(rf"\1{_HIDDEN}", text)
        return text


def start_logging(secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    # Never DEBUG, at which discord.py logs whole payloads.
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
