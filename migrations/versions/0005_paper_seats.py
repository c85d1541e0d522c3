"""Which students sit an assessment on paper, while the others sit it online."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    keys = (
        sa.Column(name, sa.Integer, sa.ForeignKey(parent, ondelete="CASCADE"), primary_key=True)
        for name, parent in (("assessment_id", "assessments.id"), ("member_id", "members.id"))
    )
    op.create_table("paper_seats", *keys)
