"""How things stand: a sheet, and what the party has in hand."""

from fastapi import APIRouter, Response

from commands.web.browsing import browsing, roster
from commands.web.rendering import go_to, page
from commands.web.visits import Visitor
from ledger.text.names import fold

router = APIRouter(include_in_schema=False)


@router.get("/sheet")
def sheet(visit: Visitor, who: str = "") -> Response:
    if not who:
        return go_to("/party")
    reader = browsing(visit)
    card, notes = reader.sheet_card(who)
    name, player = card.sheet.name, card.sheet.player or ""
    may_act = visit.actor.gm or fold(player) == fold(visit.actor.name)
    in_play = any(it.name == name and not it.retired for it in reader.characters(name))
    return page(
        visit,
        "sheet.html",
        tab="/" if may_act else "/party",
        card=card,
        notes=notes,
        options=visit.service.options(name) if may_act and in_play else None,
    )


@router.get("/party")
def party(visit: Visitor, find: str = "") -> Response:
    found = browsing(visit).party()
    return page(visit, "party.html", party=found, roster=roster(visit, find))
