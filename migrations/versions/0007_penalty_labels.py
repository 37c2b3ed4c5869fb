"""The name that a GM gives a penalty of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("penalties", sa.Column("label", sa.Text(), nullable=False, server_default=""))
