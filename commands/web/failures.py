"""An error as an answer: JSON for the API, and a page for anything else."""

import logging

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from commands.web.rendering import bare_page
from commands.web.wording import advice, plain
from ledger.errors import BadInput, DowntimeError, Forbidden, NotSignedIn, StoreError

_BY_CODE = {
    "not-found": 404,
    "body-too-large": 413,
    "too-many": 429,
    "wrong-method": 405,
    "too-slow": 408,
    "internal": 500,
}
_BY_KIND = {NotSignedIn: 401, Forbidden: 403, BadInput: 422, StoreError: 503}
# By an error's code, what a program needs to go on. Other data could tell a secret.
_SHARED_DATA = {"anothers-entry": ["entry"], "not-newest": ["entry"]}
_TITLES = {401: "Sign in first", 403: "Not allowed", 404: "Not found", 503: "Try again shortly"}


def status_of(error: DowntimeError) -> int:
    kinds = (status for kind, status in _BY_KIND.items() if isinstance(error, kind))
    return _BY_CODE.get(error.code) or next(kinds, 409)


def failure(request: Request, error: DowntimeError) -> Response:
    visit, status = getattr(request.state, "visit", None), status_of(error)
    message, hint = plain(error.message), advice(error, bool(visit and visit.actor.gm))
    if isinstance(error, StoreError):
        # It names a path or a database, which is for whoever runs the server.
        logging.getLogger("downtime").error("%s %s", error.message, error.hint)
        message, hint = "The campaign cannot be reached just now.", "Try again, or tell your GM."
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}}.get(status)
    if request.scope["path"].startswith("/api/"):
        problem = {"error": message, "hint": hint, "code": error.code}
        shared = {name: error.data[name] for name in _SHARED_DATA.get(error.code, ())}
        return JSONResponse(problem | shared, status, headers)
    heading = _TITLES.get(status, "That did not work")
    way_back = visit is not None or status in (404, 422)
    said = {"heading": heading, "message": message, "hint": hint, "way_back": way_back}
    response = bare_page("failure.html", status, **said)
    response.headers.update(headers or {})
    return response
