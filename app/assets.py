"""Where and how the styles and scripts are served."""

import gzip
import hashlib
import mimetypes
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.http import parse_accept_header

FOLDER = Path(__file__).parent / "static"
SECONDS_FRESH = 365 * 24 * 60 * 60


def _files() -> list[Path]:
    return sorted(path for path in FOLDER.rglob("*") if path.is_file())


def url_path() -> str:
    """It changes with any of the files, so a browser may keep them all without asking again."""
    digest = hashlib.sha256()
    for file in _files():
        digest.update(file.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}"


def compressed_before(app: WSGIApplication) -> WSGIApplication:
    """Sends the files gzipped from memory, which spares a hall's thousands of requests Flask.

    A client that does not take gzip gets them from Flask's own static route.
    """
    prefix, replies = url_path(), {}
    for file in _files():
        body = gzip.compress(file.read_bytes())
        headers = {
            "Content-Type": f"{mimetypes.guess_type(file)[0]}; charset=utf-8",
            "Content-Encoding": "gzip",
            "Content-Length": str(len(body)),
            "Cache-Control": f"public, max-age={SECONDS_FRESH}",
            "Vary": "Accept-Encoding",
        }
        replies["GET", f"{prefix}/{file.relative_to(FOLDER).as_posix()}"] = headers, body

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        reply = replies.get((environ["REQUEST_METHOD"], environ["PATH_INFO"]))
        if not reply or not parse_accept_header(environ.get("HTTP_ACCEPT_ENCODING"))["gzip"]:
            return app(environ, start_response)
        start_response("200 OK", list(reply[0].items()))
        return [reply[1]]

    return serve
