"""The GM's secrets, and making one known."""

from fastapi import APIRouter, Response

from commands.service.proposals import Record
from commands.web.refusals import attempt
from commands.web.rendering import go_to, page
from commands.web.visits import Visit, Visitor

router = APIRouter(include_in_schema=False)

PAGE = 25


@router.get("/reveal")
def secrets(visit: Visitor, entry: int | None = None, before: int | None = None) -> Response:
    if entry is not None:
        return _reveal(visit, entry)
    found = visit.service.secrets(before, PAGE + 1)
    older = found[PAGE - 1].entry if len(found) > PAGE else None
    return page(visit, "secrets.html", secrets=found[:PAGE], older=older, tab="/log")


@router.post("/reveal")
def reveal(visit: Visitor, entry: int) -> Response:
    return _reveal(visit, entry)


def _reveal(visit: Visit, entry: int) -> Response:
    service, report = visit.service, None
    players = service.players()
    to = [it for it in visit.form.getlist("to") if isinstance(it, str)]
    proposal = Record("reveal", {"entry": entry} | ({"to": to} if to else {}))
    stamp = {name: visit.typed(name) for name in ("why", "key") if visit.typed(name)}
    # If other players have been ticked since the preview, it is shown again.
    agreed = visit.typed("step") == "commit" and visit.form.getlist("seen-to") == to
    with attempt(visit) as tried:
        if agreed:
            report = service.commit(proposal, stamp, head=visit.typed("head"))
        else:
            report = service.preview(proposal, stamp)
    if report and (report.written or report.repeat):
        return go_to("/receipt", entry=report.entry, back=visit.way_back)
    shown = {"told": service.show(entry).telling, "report": report, "tried": tried, "to": to}
    status = tried.status if visit.form else 200
    return page(visit, "reveal.html", status, players=players, tab="/log", **shown)
