"""A later release, whose migration rebuilds a table that has children."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

import migrations
from db import migrate
from host import cli, doctor

SCRIPT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", {current!r}


def upgrade():
    with op.batch_alter_table("characters") as table:
        table.alter_column("hp", type_=sa.BigInteger())
    {then}
"""


@contextmanager
def next_release(tmp_path, then=""):
    folder = tmp_path / "next_release"
    folder.mkdir()
    (folder / "next.py").write_text(SCRIPT.format(current=migrate.versions()[0], then=then))
    locations = Path(migrations.__file__).parent / "versions", folder
    todays, known = migrate.alembic_config, migrate.versions()

    def config(connection=None):
        config = todays(connection)
        config.set_main_option("path_separator", "os")
        config.set_main_option("version_locations", os.pathsep.join(map(str, locations)))
        return config

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrate, "alembic_config", config)
        for module in (migrate, cli, doctor):
            patch.setattr(module, "versions", lambda: ("next", *known))
        yield
