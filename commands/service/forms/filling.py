"""A decision's whole form: opening it, following it as it is filled in, and sending it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from commands.service.forms.control import Control, Option
from commands.service.forms.controls import controls_for
from commands.service.forms.offers import about
from commands.service.forms.posted import (
    FIELD,
    RUNS,
    SCHEDULED,
    WAS,
    Sent,
    field_names,
    fields_from,
    gathered,
    keyed_stamp,
    last,
    read_fields,
    require_whole_rows,
    stamp_in,
)
from commands.service.forms.previews import Preview, Sending, preview, sending
from commands.service.forms.ratings import start_ratings, started
from commands.service.forms.refusals import Refusal, refusal_of
from commands.service.receipts import EntryReport
from commands.service.service import Service
from ledger.campaign.secrecy import players
from ledger.decisions.schedules.commands import AddSchedule
from ledger.engine.decision import Decision, specs
from ledger.engine.traits import Trait
from ledger.errors import BadInput, DowntimeError, Forbidden, Refused, RuleRefused
from ledger.messages.parts import own_text
from ledger.messages.titles import command_title
from ledger.rulebook.setup import AddRules

# What a schedule's form starts on.
_USUALLY_SCHEDULED = "adjust"


@dataclass
class Form:
    command: str
    heading: str
    about: str
    controls: list[Control]
    # Of a schedule: the picker of what it runs, and the form of that.
    runs: Control | None
    scheduled: list[Control]
    preview: Preview
    # Why it was refused, or would be.
    refusal: Refusal | None
    can_override: bool
    stamp: Mapping[str, object]
    players: list[str]
    sending: Sending
    # Whether it is short enough to preview at every key.
    follows: bool


def opened_form(service: Service, command: str, values: Mapping[str, Any]) -> Form:
    """`values` are by field name or label."""
    kind, values = _permitted(service, command), dict(values)
    require_known(values, field_names(kind))
    if "who" in values and "who" not in specs(kind):
        values.setdefault(kind.actor_field, values["who"])
    controls = controls_for(service, command, values)
    # As it would be sent, so that the preview is of what the form shows.
    sent = [it for control in controls for it in control.sent]
    sent += [(FIELD + name + WAS, "") for name in started(kind)]
    return filled_form(service, command, gathered(sent), controls=controls)


def require_known(names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            cause = f'This form has no field "{own_text(name[:40])}".'
            raise BadInput(cause, "Take it out of the address.", "unknown-field")


def filled_form(
    service: Service,
    command: str,
    sent: Sent,
    error: DowntimeError | None = None,
    controls: list[Control] | None = None,
) -> Form:
    """`error` is what sending it met."""
    view, kind = service.view(), _permitted(service, command)
    fields = read_fields(view.rules, command, sent)
    carried = start_ratings(service, kind, fields, sent)
    if controls is None or carried:
        controls = controls_for(service, command, fields)
    stamp = {name: it for name, it in stamp_in(sent).items() if name != "key"}
    try:
        require_whole_rows(view.rules, command, sent)
        found = Preview(error=error) if error else preview(service, command, fields, stamp)
    except BadInput as fault:
        found = Preview(error=fault)
    # A form that has only just been opened is not scolded for being empty.
    if isinstance(found.error, BadInput) and not fields and not error:
        found.error = None
    refusal = refusal_of(service, found.error, command) if found.error else None
    for control in controls:
        control.was = carried.get(control.field_name, control.was)
        if error and refusal and error.data.get("field") == control.field_name:
            control.error = f"{refusal.cause} {refusal.advice}"
    runs, scheduled = _scheduled(service, sent) if kind is AddSchedule else (None, [])
    return Form(
        command,
        command_title(kind.command),
        about(view, command),
        [it for it in controls if not (runs and it.field_name == runs.field_name)],
        runs,
        scheduled,
        found,
        refusal,
        isinstance(found.error, RuleRefused),
        stamp,
        players(view.campaign),
        sending(service, command, fields, found.report),
        follows=kind is not AddRules,
    )


def send_form(service: Service, command: str, sent: Sent) -> int | None:
    kind, fields = _permitted(service, command), fields_from(service, command, sent)
    start_ratings(service, kind, fields, sent)
    return send_fields(service, command, fields, sent)


def send_fields(service: Service, command: str, fields: dict[str, Any], sent: Sent) -> int | None:
    """Returns its entry, or None if it waits as a request. `sent` holds the stamp."""
    report = service.submit(command, fields, keyed_stamp(sent, command, fields))
    if not isinstance(report, EntryReport):
        return None
    if report.entry is None:
        raise Refused(f"{report.summary}.", "Nothing was recorded.", "nothing-to-record")
    return report.entry


def _permitted(service: Service, command: str) -> type[Decision]:
    kind = service.view().rules.decision(command)
    if not service.may_record(kind.command):
        raise Forbidden("Only a GM can record that.", "Ask your GM.", "forbidden")
    return kind


def _scheduled(service: Service, sent: Sent) -> tuple[Control, list[Control]]:
    rules, command = service.view().rules, last(sent, RUNS) or _USUALLY_SCHEDULED
    runs = Control("do", RUNS, "What happens each time", "one", required=True, values=[command])
    offered = (it for it in rules.decisions if rules.has(it, Trait.SCHEDULABLE))
    runs.options = [Option(it, command_title(it)) for it in offered]
    fields = read_fields(rules, command, sent, SCHEDULED)
    return runs, controls_for(service, command, fields, SCHEDULED)
