"""An error as an answer: JSON for the API, and a page for anything else."""

import logging

from starlette.requests import Request
from starlette.responses import Response

from commands.service.forms.refusals import refusal_of
from commands.web.api.answers import problem_answer
from commands.web.remedies import notice
from commands.web.rendering import bare_page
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
_TITLES = {401: "Sign in first", 403: "Not allowed", 404: "Not found", 503: "Try again shortly"}


def status_of(error: DowntimeError) -> int:
    kinds = (status for kind, status in _BY_KIND.items() if isinstance(error, kind))
    return _BY_CODE.get(error.code) or next(kinds, 409)


def failure(request: Request, error: DowntimeError) -> Response:
    visit, status = getattr(request.state, "visit", None), status_of(error)
    if isinstance(error, StoreError):
        # It names a path or a database, which is for whoever runs the server.
        logging.getLogger("downtime").error("%s %s", error.message, error.hint)
        cause = "The campaign cannot be reached just now."
        error = StoreError(cause, "Try again, or tell your GM.", error.code)
    refusal = getattr(request.state, "refusal", None) or refusal_of(None, error)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}}.get(status)
    if request.scope["path"].startswith("/api/"):
        error.advice = refusal.advice
        return problem_answer(error, status, headers)
    heading = _TITLES.get(status, "That did not work")
    way_back = visit is not None or status in (404, 422)
    shown = notice(refusal, visit.address if visit and request.method == "GET" else "")
    response = bare_page("failure.html", status, heading=heading, refusal=shown, way_back=way_back)
    response.headers.update(headers or {})
    return response
