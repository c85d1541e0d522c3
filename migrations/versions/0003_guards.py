"""What guards an exam and the server: seen keys, held results, idle guests and rate limits."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    seen = sa.Column("key_seen", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("attempts", seen)
    op.add_column("assessments", sa.Column("held_until", sa.DateTime))
    op.add_column("users", sa.Column("seen_at", sa.DateTime))
    # No guest has been told of expiry until now.
    op.execute("UPDATE users SET seen_at = CURRENT_TIMESTAMP WHERE username IS NULL")
    op.create_table(
        "counters",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("used", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
