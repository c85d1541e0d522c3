"""Users, courses with their people and assessments, and attempts with their marks."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _parent(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "courses",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.String(40), nullable=False, unique=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("time_zone", sa.String(64), nullable=False),
        sa.Column("profile", sa.String(40), nullable=False),
        sa.Column("overrides", sa.JSON, nullable=False),
        sa.Column("join_code", sa.String(16), unique=True),
        sa.Column("is_demo", sa.Boolean, nullable=False),
    )
    op.create_table(
        "invitations",
        sa.Column("token_hash", sa.String(64), primary_key=True),
        sa.Column("is_first", sa.Boolean, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "users",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("login_key", sa.String(64), nullable=False, unique=True),
        sa.Column("username", sa.String(254), unique=True),
        sa.Column("password_hash", sa.Text),
        sa.Column("is_instructor", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "assessments",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.Integer, _parent("courses"), nullable=False),
        sa.Column("name", sa.String(40), nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("mode", sa.String(16), nullable=False),
        sa.Column("published", sa.Boolean, nullable=False),
        sa.Column("quiz", sa.Text, nullable=False),
        sa.Column("profile", sa.String(40), nullable=False),
        sa.Column("overrides", sa.JSON, nullable=False),
        sa.Column("seed", sa.String(64), nullable=False),
        sa.Column("opens_at", sa.DateTime),
        sa.Column("closes_at", sa.DateTime),
        sa.Column("minutes", sa.Integer),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("counts", sa.String(16), nullable=False),
        sa.Column("release_scores", sa.String(16), nullable=False),
        sa.Column("release_solutions", sa.String(16), nullable=False),
        sa.Column("rulings", sa.JSON, nullable=False),
        sa.UniqueConstraint("course_id", "name"),
    )
    op.create_table(
        "changes",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.Integer, _parent("courses"), nullable=False, index=True),
        sa.Column("made_at", sa.DateTime, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("course_id", sa.Integer, _parent("courses"), nullable=False, index=True),
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id")),
        sa.Column("role", sa.String(16), nullable=False),
        sa.Column("code", sa.String(16), unique=True),
        sa.Column("dropped", sa.Boolean, nullable=False),
        sa.Column("self_declared", sa.Boolean, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("email", sa.Text),
        sa.Column("student_id", sa.Text),
        sa.Column("login", sa.Text),
        sa.Column("section", sa.Text),
        sa.Column("lms_keys", sa.JSON, nullable=False),
        sa.UniqueConstraint("user_id", "course_id"),
    )
    op.create_table(
        "allowances",
        sa.Column("assessment_id", sa.Integer, _parent("assessments"), primary_key=True),
        sa.Column("member_id", sa.Integer, _parent("members"), primary_key=True),
        sa.Column("multiplier", sa.Text, nullable=False),
        sa.Column("minutes", sa.Integer, nullable=False),
        sa.Column("days", sa.Integer, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("open_until", sa.DateTime),
    )
    op.create_table(
        "attempts",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("user_id", sa.Integer, _parent("users"), index=True),
        sa.Column("mode", sa.String(16), nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("started_at", sa.DateTime),
        sa.Column("finished_at", sa.DateTime),
        sa.Column("assessment_id", sa.Integer, _parent("assessments")),
        sa.Column("member_id", sa.Integer, _parent("members"), index=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("profile", sa.String(40), nullable=False),
        sa.Column("overrides", sa.JSON, nullable=False),
        sa.Column("deadline", sa.DateTime),
        sa.Column("reopened_until", sa.DateTime),
        sa.Column("timed_out", sa.Boolean, nullable=False),
        sa.UniqueConstraint("assessment_id", "member_id", "number"),
        sa.Index(None, "finished_at", "deadline"),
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
        sa.Column("source", sa.String(16), nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("misconceptions", sa.Text, nullable=False),
        sa.Column("detail", sa.Text, nullable=False),
        sa.Column("corrected_question", sa.Text),
    )
    op.create_table(
        "drafts",
        sa.Column("task_id", sa.Integer, _parent("tasks"), primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("flagged", sa.Boolean, nullable=False),
        sa.Column("progress", sa.String(16), nullable=False),
        sa.Column("tutor", sa.String(16), nullable=False),
        sa.Column("seconds", sa.Integer, nullable=False),
        sa.Column("saved_at", sa.DateTime),
        sa.Column("mark_id", sa.Integer, sa.ForeignKey("marks.id"), index=True),
        sa.Column("work", sa.Text, nullable=False),
    )
