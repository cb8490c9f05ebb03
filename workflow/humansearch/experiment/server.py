"""The pages and their requests. Every address is relative, so a proxy may add a sub-path."""

from pathlib import Path
from typing import Any

import flask
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from humansearch.experiment.desk import Acting, Desk, Joining
from humansearch.experiment.flow import Refusal

PAGES = Path(__file__).parent / "pages"
MOST_BYTES = 16_384
BAD_ID = "An id has up to 100 letters, digits and . _ @ -, and starts with a letter or digit."
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors "
        "'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",  # the address holds a recruitment id
    "X-Content-Type-Options": "nosniff",
}


def create_app(desk: Desk, preview: bool = False) -> flask.Flask:
    """A WSGI application for the desk's experiments. A `preview` says so on every page."""
    app, settings = flask.Flask(__name__, static_folder=None), desk.folder.settings
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES

    def token() -> str:
        return flask.request.headers.get("X-Token", "")

    @app.get("/")
    def front() -> flask.Response:
        return flask.Response(
            "Please use the whole link that you were given.", mimetype="text/plain"
        )

    @app.get("/<name>")
    def without_slash(name: str) -> Any:
        desk.experiment(name)
        query = flask.request.query_string.decode(errors="replace")
        return flask.redirect(f"{name}/?{query}" if query else f"{name}/")

    @app.get("/<name>/", defaults={"file": "index.html"})
    @app.get("/<name>/pages/<file>")
    def page(name: str, file: str) -> flask.Response:
        desk.experiment(name)
        # Some systems' own tables call a module plain text, which a browser refuses to run.
        return flask.send_from_directory(
            PAGES, file, mimetype="text/javascript" if file.endswith(".js") else None
        )

    @app.get("/<name>/about")
    def about(name: str) -> dict[str, Any]:
        desk.experiment(name)
        return {
            "title": settings.title,
            "consent": desk.folder.consent,
            "smallest_screen": settings.smallest_screen,
            "preview": preview,
        }

    @app.post("/<name>/join")
    def join(name: str) -> dict[str, Any]:
        return desk.join(name, Joining.model_validate_json(flask.request.get_data()))

    @app.post("/<name>/resume")
    def resume(name: str) -> dict[str, Any]:
        return desk.resume(name, token())

    @app.post("/<name>/act")
    def act(name: str) -> dict[str, Any]:
        return desk.act(name, token(), Acting.model_validate_json(flask.request.get_data()))

    @app.errorhandler(Refusal)
    def refused(error: Refusal) -> tuple[dict[str, str], int]:
        return {"error": str(error)}, error.status

    @app.errorhandler(ValidationError)
    def malformed(error: ValidationError) -> tuple[dict[str, str], int]:
        first = error.errors()[0]
        if first["loc"] == ("id",):
            return {"error": BAD_ID}, 400
        place = ".".join(map(str, first["loc"]))[:60]
        return {"error": f"The request is malformed: {place}: {first['msg']}."}, 400

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[dict[str, str], int]:
        return {"error": f"{error.name}. {error.description}"}, error.code or 500

    @app.after_request
    def guarded(response: flask.Response) -> flask.Response:
        response.headers.update(HEADERS)
        return response

    return app
