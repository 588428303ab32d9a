"""What the API answers with, and how /api/openapi.json describes it."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Depends, Response
from fastapi.security import HTTPBearer
from pydantic import Field

from commands.service import as_json
from commands.service.problems import Problem, problem_of
from commands.service.reports import Conflicts
from ledger.errors import DowntimeError
from ledger.messages.media import PLAIN


class Failure(Problem):
    entry: int | None = Field(None, description="Of an undo: the entry that it would take back.")
    conflicts: Conflicts = Field([], description="Of a correction: those to settle.")


# By an error's code, the key of its data that stands beside `data` as well.
_BESIDE_DATA = {"anothers-entry": "entry", "not-newest": "entry", "conflicts": "conflicts"}
_PROBLEMS = {
    401: "Not signed in.",
    403: "Not allowed for this member.",
    404: "No such thing, or a secret one.",
    409: "The rules refuse, or there are conflicts to settle.",
    413: "The body is too large.",
    422: "Bad input.",
    429: "Too many writes or failed sign-ins. Wait a minute.",
    503: "The campaign's file or database cannot be used.",
}
# This only describes the token. `Visitor` checks it, and takes a browser's cookie too.
_BEARER = HTTPBearer(
    scheme_name="token", description="From `downtime invite PLAYER --token`.", auto_error=False
)


def api_router(tag: str) -> APIRouter:
    return APIRouter(
        prefix="/api",
        tags=[tag],
        dependencies=[Depends(_BEARER)],
        responses={it: {"model": Failure, "description": said} for it, said in _PROBLEMS.items()},
        generate_unique_id_function=lambda route: route.name,
    )


def gives(status: int, model: object, description: str) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": model, "description": description}}


def answer(result: object, status: int = 200) -> Response:
    return Response(json.dumps(as_json(result)), status, media_type="application/json")


def problem_answer(
    error: DowntimeError, status: int, headers: Mapping[str, str] | None = None
) -> Response:
    said = problem_of(error, PLAIN).model_dump()
    if key := _BESIDE_DATA.get(error.code):
        said[key] = said["data"].get(key)
    return Response(json.dumps(said), status, headers, "application/json")
