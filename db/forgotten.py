"""Who has been forgotten, kept outside the database so that no restore can take it back.

Each request is an empty file, named by a hash of the user's id and by the number that the request
added to `forgettings`. So a database without that number is from before they asked.
"""

import os
import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path


def backups_folder(database: Path) -> Path:
    return database.parent / "backups"


def fingerprint(user_id: int) -> str:
    return sha256(f"cruxbot forgot {user_id}".encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Forgotten:
    folder: Path

    @classmethod
    def of_file(cls, database: Path, beside: Path | None = None) -> "Forgotten":
        """`beside` is a folder of its backups, if not the usual one."""
        return cls((beside or backups_folder(database)) / f"{database.stem}-forgotten")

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
