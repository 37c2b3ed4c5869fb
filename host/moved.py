"""The SQLite file that a move to PostgreSQL leaves behind, which expires like a backup."""

import json
import logging
from hashlib import sha256
from pathlib import Path

from db.forgotten import Forgotten
from host.backups import RETENTION, Backups, age

log = logging.getLogger(__name__)


def expire_later(home: Path, file: Path, modified: int) -> None:
    """`modified` is the file's time, in nanoseconds, when it was copied."""
    file = file.absolute()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = home / f"moved-{sha256(bytes(file)).hexdigest()[:16]}"
    draft.write_text(json.dumps({"file": str(file), "modified": modified}))
    draft.replace(draft.with_suffix(".json"))


def prune_moved(home: Path) -> None:
    for note in home.glob("moved-*.json"):
        moved = json.loads(note.read_text())
        file = Path(moved["file"])
        if file.exists() and file.stat().st_mtime_ns != moved["modified"]:
            log.warning("%s has changed since it was moved, so it is yours to delete", file)
            note.unlink()
        # SQLite keeps its write-ahead log for as long as anything has the database open.
        elif not Path(f"{file.resolve()}-wal").exists():
            Backups(file).prune()
            if age(note) >= RETENTION["manual"]:
                _expire(file, note)


def _expire(file: Path, note: Path) -> None:
    if file.exists():
        file.resolve().unlink()
        log.info("Deleted %s, which was moved to PostgreSQL", file)
    if not any(map(Backups(file).of_kind, RETENTION)) and not any(Forgotten(file).folder.glob("*")):
        note.unlink()
