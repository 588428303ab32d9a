"""Picking what to record, and the form for it."""

from typing import Any

from fastapi import APIRouter, Response
from starlette.datastructures import FormData

from commands.service.receipts import EntryReport
from commands.web.failures import status_of
from commands.web.forms import Control, controls_for, fields_from, offers
from commands.web.forms.control import Option
from commands.web.forms.pickers import own_characters
from commands.web.forms.posted import (
    FIELD,
    RUNS,
    SCHEDULE,
    SCHEDULED,
    WAS,
    Sent,
    keyed_stamp,
    last,
    read_fields,
    require_whole_rows,
    stamp_in,
)
from commands.web.forms.previews import Preview, phrase_of, preview, sending
from commands.web.forms.ratings import start_ratings, started
from commands.web.rendering import go_to, page
from commands.web.visits import Visit, Visitor
from commands.web.wording import advice, heading, plain
from ledger.campaign.secrecy import players
from ledger.engine.decision import Decision, specs
from ledger.errors import BadInput, DowntimeError, Forbidden, Refused, RuleRefused

router = APIRouter(include_in_schema=False)

# For a browser with no script. No field's name starts so.
KEY_IN_ADDRESS = "_key"
# What a schedule's form offers to run.
_SCHEDULED = (
    *("adjust", "set", "transfer", "project tick", "standing", "give", "take", "note"),
    *("condition add", "condition remove", "thread add", "shop restock"),
)


@router.get("/record")
def record(visit: Visitor, who: str = "", find: str = "") -> Response:
    if visit.actor.gm:
        commonest, groups = offers.commands(visit, who)
        waiting = len(offers.questions(visit, who))
        listed, words = (it for group in groups.values() for it in group), find.lower().split()
        found = {it.command for it in listed if all(word in it.words for word in words)}
        shown = {"commonest": commonest, "groups": groups, "waiting": waiting, "found": found}
        return page(visit, "commands.html", 200, who=who, find=find, **shown)
    own = [it.name for it in own_characters(visit.service.view(), visit.actor)]
    if not own:
        return page(visit, "act.html", options=None)
    options = visit.service.options(who if who in own else own[0])
    can, cannot = offers.actions(options)
    waiting = len(offers.questions(visit, options.who))
    return page(
        visit, "act.html", own=own, options=options, can=can, cannot=cannot, waiting=waiting
    )


@router.get("/form")
def form(visit: Visitor, command: str) -> Response:
    """With `filled`, the query is a form as it stands, and not fields to start one with."""
    query = visit.request.query_params
    if command in offers.ELSEWHERE:
        return go_to(offers.ELSEWHERE[command], who=query.get("who"), entry=query.get("entry"))
    _require(visit, command)
    kind = visit.service.view().rules.decision(command)
    _require_known(kind, query)
    if "filled" in query:
        return _form(visit, command, query)
    values: dict[str, Any] = {name: it for name, it in query.items() if name != "command"}
    if "who" in values and "who" not in specs(kind):
        values.setdefault(kind.actor_field, values["who"])
    controls = controls_for(visit, command, values)
    # As a browser would send it, so that the preview is of what the form shows.
    sent = [it for each in controls for it in each.sent]
    sent += [(FIELD + name + WAS, "") for name in started(kind)]
    return _form(visit, command, FormData([*sent]), controls)


@router.post("/form")
def submit(visit: Visitor) -> Response:
    command = visit.typed("command")
    _require(visit, command)
    if visit.typed("look"):
        return _form(visit, command, visit.form)
    try:
        fields = fields_from(visit, command)
        start_ratings(visit, visit.service.view().rules.decision(command), fields, visit.form)
        return carried_out(visit, command, fields)
    except (BadInput, Refused) as error:
        return _form(visit, command, visit.form, refusal=error)


def carried_out(visit: Visit, command: str, fields: dict[str, Any]) -> Response:
    """Submits it, and goes to where its answer is."""
    report = visit.service.submit(command, fields, keyed_stamp(visit.form, command, fields))
    if not isinstance(report, EntryReport):
        return go_to("/requests")
    if report.entry is None:
        raise Refused(f"{report.summary}.", "Nothing was recorded.")
    return go_to("/receipt", entry=report.entry)


def _require(visit: Visit, command: str) -> None:
    command = visit.service.view().rules.decision(command).command
    if not visit.service.may_record(command):
        raise Forbidden("Only a GM can record that.", "Ask your GM.")


def _require_known(kind: type[Decision], query: Sent) -> None:
    known = {"command", "who", "entry", KEY_IN_ADDRESS}
    if filled := "filled" in query:
        known |= {"filled", "secret", "seen_by", "override", "why"}
    else:
        known |= {name for it in specs(kind).values() for name in (it.name, it.label)}
    for name in query:
        if name not in known and not (filled and name.startswith((FIELD, SCHEDULED))):
            raise BadInput(f'This form has no field "{name[:40]}".', "Take it out of the address.")


def _form(
    visit: Visit,
    command: str,
    sent: Sent,
    controls: list[Control] | None = None,
    refusal: DowntimeError | None = None,
) -> Response:
    view = visit.service.view()
    kind = view.rules.decision(command)
    fields = read_fields(view.rules, command, sent)
    carried = start_ratings(visit, kind, fields, sent)
    if controls is None or carried:
        controls = controls_for(visit, command, fields)
    for control in controls:
        control.was = carried.get(control.field_name, control.was)
    stamp = {name: it for name, it in stamp_in(sent).items() if name != "key"}
    try:
        require_whole_rows(view.rules, command, sent)
        found = Preview(error=refusal) if refusal else preview(visit, command, fields, stamp)
    except BadInput as error:
        found = Preview(error=error)
    # A form that has only just been opened is not scolded for being empty.
    if isinstance(found.error, BadInput) and not fields and not refusal:
        found.error = None
    runs: Control | None = None
    scheduled: list[Control] = []
    if kind.command == SCHEDULE:
        controls = [it for it in controls if it.field_name != "do"]
        runs, scheduled = _scheduled(visit, sent)
    said = found.error and f"{plain(found.error.message)} {advice(found.error, visit.actor.gm)}"
    for control in controls:
        if refusal and said and refusal.data.get("field") == control.field_name:
            control.error = said
    return page(
        visit,
        "form.html",
        status_of(refusal) if refusal else 200,
        tab="/record",
        command=command,
        heading=heading(kind.command),
        about=offers.about(kind),
        form=controls,
        runs=runs,
        scheduled=scheduled,
        preview=found,
        refused=bool(refusal),
        said=said,
        can_override=isinstance(found.error, RuleRefused),
        stamp=stamp,
        key=last(sent, "key") or last(visit.request.query_params, KEY_IN_ADDRESS),
        players=players(view.campaign),
        sending=sending(visit, command, fields, found.report),
        rolls=bool(found.report and found.report.forecast),
        # Pasted homebrew is too long to send at every key.
        follows="file" not in specs(kind),
        phrase_of=phrase_of,
    )


def _scheduled(visit: Visit, sent: Sent) -> tuple[Control, list[Control]]:
    command = last(sent, RUNS) or _SCHEDULED[0]
    runs = Control("do", RUNS, "What happens each time", "one", required=True, values=[command])
    runs.options = [Option(it, heading(it)) for it in _SCHEDULED]
    fields = read_fields(visit.service.view().rules, command, sent, SCHEDULED)
    return runs, controls_for(visit, command, fields, SCHEDULED)
