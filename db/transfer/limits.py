"""How much a campaign's file may hold. Each limit is above what play makes."""

from dataclasses import dataclass

MIB = 2**20
LARGEST_FILE = 10 * MIB
"""Discord's limit, which an export and its chronicle share."""
LARGEST_DOCUMENT = 9 * MIB
COMPRESSED_OVER = 4 * MIB
LARGEST_UNPACKED = 128 * MIB
MOST_ENTRIES = 500_000

# These hold for every value under every key, so a field that is added later has them too.
DEEPEST = 16
LARGEST_NUMBER = 10**15
LONGEST_KEY = 100
LONGEST_TEXT = 20_000
LONGEST_LIST = 2_000

# The keys that need more.
FILE_KEYS = ("source", "fields")
"""A GM's own table, and a choice, which may quote one."""
LONGEST_FILE_TEXT = 100_000
LONG_LIST_KEYS = ("steps", "changes", "memories", "dropped", "anchors")
LONGEST_LONG_LIST = 10_000


@dataclass(frozen=True, slots=True)
class Allowance:
    """What one part of the file may hold in all, since that much is in memory at once."""

    values: int
    text: int
    file_text: int = 0


STATE = Allowance(values=250_000, text=2_000_000, file_text=8_000_000)
ENTRY = Allowance(values=60_000, text=1_000_000)
