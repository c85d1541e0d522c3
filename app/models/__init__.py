"""The tables."""

from app.models.attempts import Attempt, Draft, Marking, Mode, Progress, Submission, Task, Tutor
from app.models.base import Base, now
from app.models.courses import Allowance, Assessment, Change, Course, Member, Role
from app.models.paper import PaperSeat, PrintJob, PrintPiece, Script, Sheet
from app.models.regrades import RegradeJob
from app.models.users import Counter, Invitation, User

__all__ = [
    "Allowance",
    "Assessment",
    "Attempt",
    "Base",
    "Change",
    "Counter",
    "Course",
    "Draft",
    "Invitation",
    "Marking",
    "Member",
    "Mode",
    "PaperSeat",
    "PrintJob",
    "PrintPiece",
    "Progress",
    "RegradeJob",
    "Role",
    "Script",
    "Sheet",
    "Submission",
    "Task",
    "Tutor",
    "User",
    "now",
]
