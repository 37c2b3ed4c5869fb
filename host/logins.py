"""Keeping a restart loop under Discord's 1,000 logins a day, past which it resets the token.

A supervisor cannot both restart promptly and count, so the count is kept here. It is a leaky
bucket, stored as a file's modification time: the moment at which the bucket will be empty.
"""

import logging
import os
import time
from pathlib import Path

from host.bot import Shards

log = logging.getLogger(__name__)

PROMPT_LOGINS = 200
SECONDS_PER_LOGIN = 150
"""576 a day. With the prompt ones, that leaves room for the gateway's own new sessions."""


def wait_to_log_in(home: Path, shards: Shards | None) -> None:
    # Each process counts as if it started every shard, so together they keep to one allowance.
    cost = SECONDS_PER_LOGIN * (shards.count if shards else 1)
    capacity = SECONDS_PER_LOGIN * PROMPT_LOGINS
    file = home / f"logins-{shards.ids[0] if shards else 0}"
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        level = file.stat().st_mtime - time.time() if file.exists() else 0
        level = min(max(level, 0), capacity + cost)  # The clock may have been set back.
        if (wait := level - capacity) > 0:
            log.warning("Started very often, so waiting %.0f seconds before logging in", wait)
            time.sleep(wait)
        empty_at = time.time() + min(level, capacity) + cost
        file.touch()
        os.utime(file, (empty_at, empty_at))
    except OSError as error:
        log.warning("Restarts are not being counted (%s). Set CRUXBOT_HOME to fix that", error)
