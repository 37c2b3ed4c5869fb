"""Crossings that are remembered, and what a GM has hidden."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table, column in (
        ("crossings", sa.Column("name", sa.Text(), nullable=False)),
        ("adventures", sa.Column("name", sa.Text(), nullable=False)),
        ("secrets", sa.Column("about", sa.Integer(), nullable=False)),
    ):
        op.create_table(
            table,
            sa.Column("campaign_id", sa.Integer(), nullable=False),
            sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
            column,
            sa.Column("details", sa.JSON(), nullable=False),
            sa.ForeignKeyConstraint(
                ["campaign_id"],
                ["campaigns.id"],
                name=op.f(f"fk_{table}_campaigns"),
                ondelete="CASCADE",
            ),
            sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f(f"pk_{table}")),
        )
