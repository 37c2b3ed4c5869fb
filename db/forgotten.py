"""Who has been forgotten, kept outside the database so that no restore can take it back.

Each request is an empty file, named by a hash of the user's id and by the number that the request
added to `forgettings`. So a database without that number is from before they asked.
"""

import os
import re
from dataclasses import dataclass
from hashlib import scrypt
from pathlib import Path


def backups_folder(database: Path) -> Path:
    return database.parent / "backups"


def fingerprint(user_id: int) -> str:
    """Slow, since a quick hash could be tried on every id that Discord might have issued.

    It has no secret key, because the record must work after all else on the host is lost.
    """
    return scrypt(b"%d" % user_id, salt=b"cruxbot forgot", n=2**10, r=8, p=1, dklen=32).hex()


@dataclass(frozen=True, slots=True)
class Forgotten:
    folder: Path

    @classmethod
    def of_file(cls, database: Path, beside: Path | None = None) -> "Forgotten":
        """`beside` is a folder of its backups, if not the usual one."""
        return cls((beside or backups_folder(database)) / f"{database.stem}-forgotten")

    @classmethod
    def of_application(cls, home: Path, application_id: int | None) -> "Forgotten":
        """Not by the database's name, which a restore changes. Two bots may share a home."""
        return cls(home / f"forgotten-{application_id}")

    def add(self, requests: dict[int, str]) -> None:
        for folder in (self.folder.parent, self.folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for number, user in requests.items():
            with (self.folder / f"{user}.{number}").open("w") as record:
                os.fsync(record.fileno())

    def read(self) -> dict[int, str]:
        """Each request's number, and its user's fingerprint."""
        names = (re.fullmatch(r"([0-9a-f]{64})\.([0-9]+)", f.name) for f in self.folder.glob("*"))
        return {int(name[2]): name[1] for name in names if name}
