"""Sites, and a crosser's approach by name."""

import sqlalchemy as sa
from alembic import op

from db.upgrades import Document, add_sites

revision = "0002"
down_revision = "0001"


def _table(name: str, *columns: str) -> sa.TableClause:
    names = ("campaign_id", "id", *columns)
    return sa.table(name, *(sa.column(key) for key in names), sa.column("details", sa.JSON))


CAMPAIGNS = sa.table("campaigns", sa.column("id"), sa.column("next_id"))
CHANGED = (
    _table("characters"),
    _table("routes", "name"),
    _table("obstacles", "name", "kind"),
)


def upgrade() -> None:
    sites = op.create_table(
        "sites",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_sites_campaigns"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_sites")),
    )
    connection = op.get_bind()
    for key, next_id in connection.execute(CAMPAIGNS.select()).all():
        _upgrade_campaign(connection, sites, key, next_id)


def _upgrade_campaign(connection: sa.Connection, sites: sa.Table, key: int, next_id: int) -> None:
    rows = {
        table: connection.execute(
            table.select().where(table.c.campaign_id == key).order_by(table.c.id)
        )
        .mappings()
        .all()
        for table in CHANGED
    }
    things = {t.name: [{**row, **row["details"]} for row in rows[t]] for t in CHANGED}
    campaign: Document = {"next_id": next_id, **things}
    add_sites(campaign)
    for table in CHANGED:
        for thing in things[table.name]:
            details = {name: value for name, value in thing.items() if name not in table.c}
            that_row = table.c.campaign_id == key, table.c.id == thing["id"]
            connection.execute(table.update().where(*that_row).values(details=details))
    for site in campaign["sites"]:
        connection.execute(sites.insert().values(**site, campaign_id=key, details={}))
    that_campaign = CAMPAIGNS.update().where(CAMPAIGNS.c.id == key)
    connection.execute(that_campaign.values(next_id=campaign["next_id"]))
