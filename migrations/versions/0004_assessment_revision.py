"""A count of an assessment's edits, by which a start can tell that its times are still right."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "assessments", sa.Column("revision", sa.Integer, nullable=False, server_default="0")
    )
