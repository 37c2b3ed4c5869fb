"""What a failing database means for whoever is waiting on it."""

import sqlite3
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from rules.refusal import Refusal

LOCKED = "is locked by another program"
UNREACHABLE = "cannot be reached"
NO_TLS = "has no secure connection that the bot can trust"
_FULL = "is on a full disk"
_DAMAGED = "is damaged"
_READ_ONLY = "is read-only"
_DISK_FAILED = "is on a disk that is full or failing"
_REASONS = {
    "SQLITE_BUSY": LOCKED,
    "SQLITE_FULL": _FULL,
    "SQLITE_IOERR": _DISK_FAILED,
    "SQLITE_READONLY": _READ_ONLY,
    "SQLITE_CANTOPEN": "cannot be opened",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
    # PostgreSQL's SQLSTATE codes.
    "25006": _READ_ONLY,
    "40P01": LOCKED,
    "42501": "does not let the bot's user in",
    "53100": _FULL,
    "55P03": LOCKED,
}
_TLS_ADVICE = (
    "Check sslmode in DATABASE_URL. Its verify modes, and channel_binding=require, need a"
    " certificate for that host name: set sslrootcert to your provider's CA file, or to system if"
    " a public authority signed it."
)


class DatabaseError(Refusal):
    """The database failed, and nothing was written. The driver's error is the cause."""

    fate = "Nothing changed, so try again in a moment. If it goes on, tell whoever hosts the bot."

    def __init__(self, reason: str) -> None:
        super().__init__(f"The bot's database {reason}. {self.fate}")
        self.reason = reason

    @property
    def gave_up_waiting(self) -> bool:
        """Whoever tried next would only wait as long, and fail too."""
        return self.reason in (LOCKED, UNREACHABLE) and not isinstance(self, CommitInDoubt)

    @property
    def for_host(self) -> str:
        cause = getattr(self.__cause__, "orig", self.__cause__)
        finding = f"The database {self.reason}" + (f" ({cause})." if str(cause or "") else ".")
        return f"{finding} {_TLS_ADVICE}" if self.reason == NO_TLS else finding


class CommitInDoubt(DatabaseError):
    """A commit was sent, and no word came back."""

    fate = "Your action may or may not have counted. Look in /log before you repeat it."


@contextmanager
def explained_by(diagnosis: Callable[[Exception], DatabaseError | None]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if failure := diagnosis(error):
            raise failure from error
        raise


def diagnose(error: Exception) -> DatabaseError | None:
    """None for an error that is the bot's own fault."""
    if not isinstance(error, DBAPIError | sqlite3.Error):
        return None
    if isinstance(error, DBAPIError) and error.connection_invalidated:
        return DatabaseError(UNREACHABLE)
    cause = getattr(error, "orig", error)
    sqlite_code = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
    reason = _REASONS.get(sqlite_code or getattr(cause, "sqlstate", ""))
    return DatabaseError(reason) if reason else None


def diagnose_connect(error: Exception) -> DatabaseError:
    cause = getattr(error, "driver_exception", None) or error
    # SSLError's other subclasses are dropped connections. asyncpg has no class for the last two.
    is_tls = type(cause) in (ssl.SSLError, ssl.SSLCertVerificationError) or any(
        words in str(cause) for words in ("rejected SSL upgrade", "root certificate file")
    )
    return diagnose(error) or DatabaseError(NO_TLS if is_tls else UNREACHABLE)


def diagnose_commit(error: Exception) -> DatabaseError:
    """Only a database's own clear no proves that a commit did not happen."""
    failure = diagnose(error) or DatabaseError(UNREACHABLE)
    return (
        CommitInDoubt(failure.reason) if failure.reason in (UNREACHABLE, _DISK_FAILED) else failure
    )
