"""The least that a save can cost: a sign-in cookie, a CSRF token and one upsert."""

import json
import sys

from flask import Flask, Response, abort, jsonify, request, session
from flask_wtf.csrf import CSRFProtect, generate_csrf
from sqlalchemy import text

from app.database import connect
from app.server import serve_forever
from config import Settings

UPSERT = text(
    "INSERT INTO answers VALUES (:who, :answer) ON CONFLICT DO UPDATE SET answer = :answer"
)


def create_app() -> Flask:
    settings, app = Settings.from_environment(), Flask(__name__)
    app.secret_key = settings.secret_key()
    CSRFProtect(app)
    engine = connect(settings.database_url)

    @app.get("/<int:who>")
    def sign_in(who: int) -> str:
        session["who"] = who
        return f'<input type="hidden" name="csrf_token" value="{generate_csrf()}">'

    @app.post("/save")
    def save() -> Response:
        values = {"who": session.get("who") or abort(401), "answer": json.dumps(request.form)}
        with engine.begin() as connection:
            connection.execute(UPSERT, values)
        return jsonify(state="saved")

    return app


if __name__ == "__main__":
    with connect(Settings.from_environment().database_url).begin() as setup:
        setup.execute(text("CREATE TABLE answers (who INTEGER PRIMARY KEY, answer TEXT)"))
    print("The baseline is running", flush=True)
    serve_forever("benchmarks.baseline:create_app", "127.0.0.1", int(sys.argv[1]), workers=2)
