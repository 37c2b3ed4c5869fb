"""The slash commands. Each reads its options, names a request, and submits it."""

import pkgutil

EXTENSIONS = tuple(m.name for m in pkgutil.iter_modules(__path__, "cogs.") if not m.ispkg)
"""Every module here has a cog or more, which the bot finds for itself."""
