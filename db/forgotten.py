"""Who has been forgotten, kept beside SQLite's backups so that it outlasts a damaged database.

Each user has one file, named by a hash of their id. It holds the number that their latest request
added to `forgettings`, so a backup without that number was taken before they asked.
"""

import os
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile


def backups_folder(database: Path) -> Path:
    return database.parent / "backups"


def fingerprint(user_id: int) -> str:
    return sha256(f"cruxbot forgot {user_id}".encode()).hexdigest()


class Forgotten:
    def __init__(self, database: Path, beside: Path | None = None) -> None:
        """`beside` is a folder of its backups, if not the usual one."""
        self.folder = (beside or backups_folder(database)) / f"{database.stem}-forgotten"

    def add(self, user_id: int, number: int) -> None:
        for folder in (self.folder.parent, self.folder):
            folder.mkdir(mode=0o700, exist_ok=True)
        with NamedTemporaryFile("w", dir=self.folder, delete=False) as draft:
            draft.write(str(number))
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(self.folder / f"{fingerprint(user_id)}.txt")

    def read(self) -> dict[int, str]:
        """Each request's number, and its user's fingerprint."""
        return {int(file.read_text()): file.stem for file in self.folder.glob("*.txt")}
