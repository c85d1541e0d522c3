"""Where the styles and scripts are served."""

import hashlib
from pathlib import Path

FOLDER = Path(__file__).parent / "static"
SECONDS_FRESH = 365 * 24 * 60 * 60


def url_path() -> str:
    """It changes with any of the files, so a browser may keep them all without asking again."""
    digest = hashlib.sha256()
    for file in sorted(path for path in FOLDER.rglob("*") if path.is_file()):
        digest.update(file.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}"
