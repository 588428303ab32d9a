"""What an entry did, and the one-tap forms: answering a choice, and buying from the shop."""

from fastapi import APIRouter, Response

from commands.web.failures import status_of
from commands.web.forms.offers import questions
from commands.web.forms.pickers import own_characters
from commands.web.forms.posted import texts
from commands.web.forms.previews import phrase_of
from commands.web.pages.recording import carried_out
from commands.web.rendering import link, page
from commands.web.visits import Visit, Visitor
from commands.web.wording import advice
from ledger.errors import BadInput, DowntimeError, Refused
from projections.history.changes import Shown
from projections.view import View

router = APIRouter(include_in_schema=False)

# Passing time can move every sheet. The entry's own page has them all.
_MOST_CHANGES = 40


@router.get("/receipt")
def receipt(visit: Visitor, entry: int) -> Response:
    view, told = visit.service.view(), visit.service.show(entry).telling
    changes = [it for it in told.changes if it.kind != "choice"]
    people = [it.subject for it in changes if it.kind == "character"]
    own = {it.name for it in own_characters(view, visit.actor)}
    acted = [it for it in dict.fromkeys(people) if it in own]
    return page(
        visit,
        "receipt.html",
        tab="/record",
        told=told,
        changes=[(it.subject, phrase_of(it), _why(view, it)) for it in changes[:_MOST_CHANGES]],
        more=len(changes[_MOST_CHANGES:]),
        questions=questions(visit, entry=entry),
        who=acted[0] if len(acted) == 1 else "",
        newest=entry == view.history.head,
    )


def _why(view: View, change: Shown) -> str:
    """Empty if the change is of no number."""
    _, field, key = change.cell
    if field == "progress":
        return link("/why", project=change.subject)
    if field == "stock":
        return link("/why", thing=change.subject)
    if field in ("stats", "actions", "days"):
        return link("/why", who=change.subject, stat=key or field)
    if field == "holdings":
        return link("/why", who=change.subject, held=key)
    if field == "standings" and key:
        return link("/why", who=change.subject, faction=view.name(key))
    return ""


@router.get("/choose")
def choices(visit: Visitor, who: str = "", entry: int | None = None) -> Response:
    return page(visit, "choose.html", tab="/record", questions=questions(visit, who, entry))


@router.post("/choose")
def choose(visit: Visitor) -> Response:
    picks = [it for it in texts(visit.form, "options") if it]
    who, entry = visit.typed("who"), visit.typed("entry")
    fields = {"who": who, "entry": entry, "options": picks, "dice": visit.typed("dice")}
    try:
        if not picks:
            raise BadInput("Nothing was picked.", "Pick an answer.")
        return carried_out(visit, "choose", {name: it for name, it in fields.items() if it})
    except (BadInput, Refused) as error:
        waiting = questions(visit, who)
        asked = [it for it in waiting if str(it.entry) == entry] or waiting
        return _refused(visit, "choose.html", error, questions=asked, picks=picks)


@router.get("/shop")
def shop(visit: Visitor, who: str = "") -> Response:
    return page(visit, "shop.html", 200, tab="/record", **_shop(visit, who))


@router.post("/shop")
def buy(visit: Visitor) -> Response:
    who, thing = visit.typed("who"), visit.typed("thing")
    try:
        return carried_out(visit, "buy", {"who": who, "thing": thing})
    except (BadInput, Refused) as error:
        return _refused(visit, "shop.html", error, wanted=thing, **_shop(visit, who))


def _shop(visit: Visit, who: str) -> dict[str, object]:
    view, wares = visit.service.view(), visit.service.shop()
    own = own_characters(view, visit.actor)
    buyer = next((it for it in own if it.name == who), own[0] if own else None)
    stats = [view.rules.stat(key) for key in dict.fromkeys(key for it in wares for key in it.price)]
    # A number that is kept from the viewer would read as 0.
    has = buyer.stats if buyer else {}
    purse = [f"{it.label} {it.spell(has[it.key])}" for it in stats if it.key in has]
    name = buyer.name if buyer else ""
    asks = visit.service.needs_approval("buy")
    return {
        "wares": wares,
        "own": [it.name for it in own],
        "who": name,
        "purse": purse,
        "asks": asks,
    }


def _refused(visit: Visit, template: str, error: DowntimeError, **values: object) -> Response:
    hint = advice(error, visit.actor.gm)
    return page(visit, template, status_of(error), tab="/record", error=error, hint=hint, **values)
