"""The SQLite file that a move to PostgreSQL leaves behind.

Only the host deletes it. Until then, whoever asks to be forgotten is taken out of it too.
"""

import asyncio
from functools import partial
from hashlib import sha256
from os import fsdecode
from pathlib import Path

from db.forgotten import Forgotten
from db.migrate import migrate
from host.backups import RETENTION, Backups
from host.restore import keep_forgotten
from host.settings import sqlite_url


def note_move(home: Path, file: Path) -> None:
    path = bytes(file.absolute())
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    (home / f"moved-{sha256(path).hexdigest()[:16]}").write_bytes(path)


def look_after_moved(home: Path, forgotten: Forgotten) -> None:
    for note in home.glob("moved-*"):
        file = Path(fsdecode(note.read_bytes()))
        backups = Backups(file)
        if file.is_file() and forgotten.read():
            asyncio.run(migrate(sqlite_url(file), partial(backups.take, "before-migration")))
            asyncio.run(keep_forgotten(file, Forgotten.of_file(file), forgotten))
        backups.prune()
        if not file.is_file() and not any(map(backups.of_kind, RETENTION)):
            note.unlink()
