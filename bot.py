"""`python bot.py` runs the bot, as `cruxbot run` does. `create_bot` builds one to drive in code."""

import sys

from host.bot import create_bot
from host.cli import app

__all__ = ["create_bot"]

if __name__ == "__main__":
    app(["run", *sys.argv[1:]], prog_name="cruxbot")
