"""Users, and their attempts with tasks, drafts, submissions and marks."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _parent(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("login_key", sa.String(64), nullable=False, unique=True),
        sa.Column("username", sa.String(254), unique=True),
        sa.Column("password_hash", sa.Text),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "attempts",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("user_id", sa.Integer, _parent("users"), nullable=False, index=True),
        sa.Column("mode", sa.String(16), nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("finished_at", sa.DateTime),
    )
    op.create_table(
        "tasks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("attempt_id", sa.String(32), _parent("attempts"), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("level", sa.String(16), nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("points", sa.Text, nullable=False),
        sa.Column("question", sa.Text, nullable=False),
        sa.UniqueConstraint("attempt_id", "number"),
    )
    op.create_table(
        "drafts",
        sa.Column("task_id", sa.Integer, _parent("tasks"), primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("flagged", sa.Boolean, nullable=False),
        sa.Column("progress", sa.String(16), nullable=False),
        sa.Column("tutor", sa.String(16), nullable=False),
        sa.Column("work", sa.Text, nullable=False),
    )
    op.create_table(
        "submissions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("task_id", sa.Integer, _parent("tasks"), nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("submitted_at", sa.DateTime, nullable=False),
        sa.Column("answers", sa.Text, nullable=False),
        sa.UniqueConstraint("task_id", "revision"),
    )
    op.create_table(
        "marks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("submission_id", sa.Integer, _parent("submissions"), nullable=False, index=True),
        sa.Column("score", sa.Text, nullable=False),
        sa.Column("marked_at", sa.DateTime, nullable=False),
        sa.Column("detail", sa.Text, nullable=False),
    )
