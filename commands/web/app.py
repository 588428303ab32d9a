"""Putting the server together."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.metadata import version
from mimetypes import guess_type
from pkgutil import iter_modules
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from commands.web import api, live, pages
from commands.web.daily import advance_daily
from commands.web.failures import failure
from commands.web.guard import HEADERS, Guard
from commands.web.query_keys import refuse_unknown_keys
from commands.web.rendering import assets
from commands.web.site import Site
from ledger import limits
from ledger.errors import BadInput, DowntimeError
from ledger.messages.parts import own_text


def make_app(site: Site) -> FastAPI:
    pulse = live.Pulse(site)

    @asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(it) for it in (pulse.run(), advance_daily(site))]
        yield
        site.stopping.set()
        await asyncio.wait(tasks)
        await site.workbooks.close()
        site.close()

    app = FastAPI(
        title="Downtime",
        version=version("downtime-ledger"),
        # Its own route would skip the dependencies, and its pages load script from elsewhere.
        openapi_url=None,
        dependencies=[Depends(refuse_unknown_keys)],
        redirect_slashes=False,
        lifespan=running,
    )
    app.state.site, app.state.pulse = site, pulse
    app.add_middleware(Guard, site=site)
    for kind in (DowntimeError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer)
    app.add_exception_handler(Exception, _apologize)
    app.add_api_route("/static/{name}", _asset, include_in_schema=False)
    app.add_api_route("/api/openapi.json", _schema, include_in_schema=False)
    app.include_router(live.router)
    for folder in (api, pages):
        for module in iter_modules(folder.__path__):
            if router := vars(import_module(f"{folder.__name__}.{module.name}")).get("router"):
                app.include_router(router)
    return app


def _schema(request: Request) -> Response:
    return JSONResponse(request.app.openapi())


async def _asset(name: str, v: str = "") -> Response:
    """`v` only makes the address change with the contents."""
    if name not in assets():
        raise HTTPException(404)
    kept = {"Cache-Control": "public, max-age=31536000, immutable"}
    kind = "text/javascript" if name.endswith(".js") else guess_type(name)[0]
    return Response(assets()[name], headers=kept, media_type=kind)


async def _apologize(request: Request, _: Exception) -> Response:
    """The cause goes to the server's log alone. This answer does not pass through the guard."""
    fault = DowntimeError("The server has gone wrong.", "Try again, or tell your GM.", "internal")
    response = failure(request, fault)
    response.headers.update(HEADERS)
    return response


def _fault(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"The body is not JSON: {fault['ctx']['error']}, at character {fault['loc'][1]}."
    where = [own_text(str(it)[:80]) for it in fault["loc"][1:]]
    if not where:
        return "The body must be a JSON object, sent as application/json."
    if fault["type"] == "extra_forbidden":
        return f'There is no key "{where[0]}".'
    if where[0] == "fields" and len(where) > 1:
        return (
            f"For {where[1]}, give text, a number up to {limits.NUMBER:,}, true or false,"
            " or one list or object of those."
        )
    return f'"{where[0]}" cannot be used: {fault["msg"][0].lower()}{fault["msg"][1:]}.'


async def _answer(request: Request, error: Exception) -> Response:
    if isinstance(error, DowntimeError):
        return failure(request, error)
    if isinstance(error, RequestValidationError):
        said = dict.fromkeys(map(_fault, error.errors()[:20]))
        return failure(request, BadInput(" ".join(list(said)[:5]), code="bad-request"))
    assert isinstance(error, HTTPException)
    code = {404: "not-found", 405: "wrong-method"}.get(error.status_code, "bad-request")
    message = "There is no such page." if code == "not-found" else f"{error.detail}."
    response = failure(request, BadInput(message, code=code))
    response.headers.update(error.headers or {})
    return response
