"""A key in a query that its route does not read. Ignored, `?dry_run=true` would write."""

from fastapi import Request
from fastapi.routing import APIRoute
from pydantic import BaseModel

from commands.web.addresses import BACK
from ledger.errors import BadInput
from ledger.messages.parts import own_text

# Its keys are the fields of whichever command it shows, so it judges them itself.
_OPEN_ENDED = ("GET", "/form")


async def refuse_unknown_keys(request: Request) -> None:
    route: APIRoute = request.scope["route"]
    if not request.query_params or (request.method, route.path) == _OPEN_ENDED:
        return
    known = _keys_of(route)
    is_page = not route.path.startswith("/api/")
    for key in request.query_params:
        if key not in known and not (is_page and key == BACK):
            takes = f"It takes {', '.join(known)}." if known else "It takes none."
            in_body = " Options go in the body." * (request.method == "POST")
            raise BadInput(
                f'There is no key "{own_text(key[:80])}" for this address.',
                takes + in_body,
                "unknown-key",
            )


def _keys_of(route: APIRoute) -> list[str]:
    keys = []
    for parameter in route.dependant.query_params:
        kind = parameter.field_info.annotation
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            keys += [field.alias or name for name, field in kind.model_fields.items()]
        else:
            keys.append(parameter.alias)
    return keys
