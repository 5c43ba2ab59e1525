"""A place for mail that is too much to commit with its move."""

import sqlalchemy as sa
from alembic import op
from sqlmodel.sql.sqltypes import UTCDateTime

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("game", sa.Column("spooled", sa.String(), nullable=False, server_default=""))
    op.create_table(
        "spool",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("batch", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("queued", UTCDateTime(), nullable=False),
        sa.Column("details", sa.String(), nullable=False),
        sa.Column("raw", sa.LargeBinary(), nullable=False),
    )
    op.create_index("ix_spool_batch", "spool", ["batch", "id"])
