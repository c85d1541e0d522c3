"""Printed sheets, the scripts that are keyed in from them, and print jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _parent(name: str, table: str, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Integer, key, nullable=nullable, index=True)


def upgrade() -> None:
    op.create_table(
        "sheets",
        sa.Column("id", sa.Integer, primary_key=True),
        _parent("assessment_id", "assessments"),
        sa.Column("code", sa.String(16), nullable=False, unique=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("number", sa.Integer),
        _parent("member_id", "members", nullable=True),
        sa.Column("questions", sa.JSON, nullable=False),
    )
    attempt = sa.ForeignKey("attempts.id", ondelete="CASCADE")
    op.create_table(
        "scripts",
        sa.Column("id", sa.Integer, primary_key=True),
        _parent("sheet_id", "sheets"),
        _parent("member_id", "members"),
        sa.Column("attempt_id", sa.String(32), attempt, index=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("typed", sa.JSON),
    )
    op.create_table(
        "print_jobs",
        sa.Column("id", sa.Integer, primary_key=True),
        _parent("assessment_id", "assessments"),
        sa.Column("plan", sa.JSON, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("messages", sa.JSON, nullable=False),
        sa.Column("heard_at", sa.DateTime, nullable=False),
    )
    job = sa.ForeignKey("print_jobs.id", ondelete="CASCADE")
    op.create_table(
        "print_pieces",
        sa.Column("job_id", sa.Integer, job, primary_key=True),
        sa.Column("file", sa.String(16), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
