"""Picking what to record, and the form for it."""

from urllib.parse import urlencode

from fastapi import APIRouter, Response

from commands.service.forms import offers
from commands.service.forms.filling import Form, filled_form, opened_form, require_known, send_form
from commands.service.forms.posted import FIELD, SCHEDULED, Sent, gathered, last
from commands.service.forms.shortcuts import new_character
from commands.web.addresses import BACK, link
from commands.web.failures import status_of
from commands.web.remedies import PAGES, notice, page_for
from commands.web.rendering import go_to, page
from commands.web.visits import Visit, Visitor
from ledger.errors import BadInput, Refused

router = APIRouter(include_in_schema=False)

# For a browser with no script. No field's name starts so.
KEY_IN_ADDRESS = "_key"
_NO_FIELDS = ("command", KEY_IN_ADDRESS, BACK)
# Nobody records two of these running.
_ONCE = ("open", "close", "session start", "schedule stop")
_STAMP = ("secret", "seen_by", "override", "why")


@router.get("/record")
def record(visit: Visitor, who: str = "", find: str = "") -> Response:
    service = visit.service
    if visit.actor.gm:
        leading, groups = offers.commands(service, who, but=PAGES)
        waiting = len(offers.questions(service, who))
        listed, words = (it for group in groups.values() for it in group), find.lower().split()
        found = {it.command for it in listed if all(word in it.words for word in words)}
        shown = {"leading": leading, "groups": groups, "waiting": waiting, "found": found}
        return page(visit, "commands.html", 200, who=who, find=find, **shown)
    if not (own := offers.own_names(service)):
        return page(visit, "act.html", options=None, new_character=new_character(service))
    options = service.options(who if who in own else own[0])
    can, cannot = offers.actions(options)
    waiting = len(offers.questions(service, options.who))
    return page(
        visit, "act.html", own=own, options=options, can=can, cannot=cannot, waiting=waiting
    )


@router.get("/form")
def form(visit: Visitor, command: str) -> Response:
    """With `filled`, the query is a form as it stands, and not fields to start one with."""
    query = visit.request.query_params
    if command in PAGES:
        return go_to(link(page_for(command, query), _back=visit.way_back))
    sent = gathered(query.multi_items())
    values = {name: value for name, value in query.items() if name not in _NO_FIELDS}
    if "filled" not in query:
        return _drawn(visit, opened_form(visit.service, command, values), sent)
    others = [name for name in values if not name.startswith((FIELD, SCHEDULED))]
    require_known(others, ("filled", "who", "entry", *_STAMP))
    return _drawn(visit, filled_form(visit.service, command, sent), sent)


@router.post("/form")
def submit(visit: Visitor) -> Response:
    service, command, sent = visit.service, visit.typed("command"), visit.sent
    if visit.typed("look"):
        return _drawn(visit, filled_form(service, command, sent), sent)
    try:
        return to_outcome(visit, send_form(service, command, sent), _same_form(visit, command))
    except (BadInput, Refused) as error:
        return _drawn(visit, filled_form(service, command, sent, error), sent, status_of(error))


def to_outcome(visit: Visit, entry: int | None, again: str = "") -> Response:
    """To the receipt, or to the request that waits."""
    if entry is None:
        return go_to("/requests", _back=visit.way_back)
    return go_to("/receipt", entry=entry, back=visit.way_back, again=again)


def _same_form(visit: Visit, command: str) -> str:
    """Its address, started afresh: for a player, on the same sheet."""
    if command in _ONCE or visit.typed(FIELD + "replaces"):
        return ""
    whose = {} if visit.actor.gm else {it: visit.typed(FIELD + it) for it in ("who", "from_")}
    return link("/form", command=command, **whose)


def _drawn(visit: Visit, form: Form, sent: Sent, status: int = 200) -> Response:
    held = {
        name: sent[name] for name in sent if name not in ("token", "key", KEY_IN_ADDRESS, "look")
    }
    if visit.request.method == "POST":
        held["filled"] = ["1"]
    here = f"/form?{urlencode(held, doseq=True, errors='replace')}"
    return page(
        visit,
        "form.html",
        status,
        tab="/record",
        form=form,
        refusal=form.refusal and notice(form.refusal, here),
        refused=status != 200,
        key=last(sent, "key") or last(sent, KEY_IN_ADDRESS),
    )
