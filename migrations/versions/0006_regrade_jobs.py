"""Regrades that outlast a request, and two indexes for large classes."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    counts = ("attempts_done", "attempts", "looked_at", "reworded", "differences", "changes")
    its_assessment = sa.ForeignKey("assessments.id", ondelete="CASCADE")
    op.create_table(
        "regrade_jobs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("assessment_id", sa.Integer, its_assessment, nullable=False, unique=True),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("asked_at", sa.DateTime, nullable=False),
        sa.Column("last_attempt_id", sa.String(32), nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in counts),
        sa.Column("listed", sa.JSON, nullable=False),
    )
    op.create_index(None, "attempts", ["assessment_id", "finished_at", "started_at"])
    short = ["attempt_id", "number", "title", "topic", "level", "points"]
    op.create_index("ix_tasks_short_columns", "tasks", short)
