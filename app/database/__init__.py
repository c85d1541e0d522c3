"""The database as a whole: connecting to it, upgrading it, and copying it."""

from app.database.engine import connect
from app.database.migrating import MigrationError, migrate

__all__ = ["MigrationError", "connect", "migrate"]
