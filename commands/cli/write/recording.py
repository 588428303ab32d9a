"""Writing an entry from the command line, with the questions that go with it on a terminal."""

from collections.abc import Mapping

import click

from commands.cli.base import WriteParams
from commands.cli.context import Context
from commands.cli.render.narration import choice_lines
from commands.cli.render.receipts import print_receipt
from commands.cli.terminal import safe
from commands.cli.write import complications
from commands.cli.write.dialogue import Dialogue, refuse_in_a_script, refuse_stray_settling
from commands.service.follow_ups import asked_by, result_called, results_of
from commands.service.models.fields import RollNeeded
from commands.service.proposals import OneEntry, Proposal, Record
from commands.service.receipts import EntryReport
from commands.service.scripts import HangsOnARoll
from ledger.errors import BadInput, Refused


def record(
    context: Context, command: str, fields: Mapping[str, object], writing: WriteParams
) -> None:
    refuse_stray_settling(context, writing)
    fields = complications.ask_ahead(context, Record(command, fields, writing.before), writing)
    proposal = Record(command, fields, writing.before)
    try:
        if writing.before is not None:
            report = correct(context, proposal, writing)
        elif command == "reveal" and context.interactive:
            # What has been seen cannot be unseen, so it is shown first.
            question = f"Show this to {fields['to']}?" if "to" in fields else "Make this public?"
            report = _ask(context, safe(question), proposal, writing)
        else:
            report = write_at_once(context, proposal, writing)
    except RollNeeded as needed:
        if not context.interactive or not results_of(needed) or "result" in fields:
            raise
        return record(context, command, {**fields, "result": _ask_result(context, needed)}, writing)
    if report and report.forecast and context.service.rehearsing:
        raise HangsOnARoll
    if report and report.written and report.rolled:
        complications.ask_afterwards(context, proposal, report, writing)
    asks = report and report.written and context.interactive
    if report and asks and _ask_choices(context, report, writing) and (entry := asked_by(report)):
        _ask_the_rest(context, entry, writing)
    return None


def write_at_once(context: Context, proposal: OneEntry, writing: WriteParams) -> EntryReport:
    service = context.service
    report = (service.preview if writing.dry_run else service.commit)(proposal, writing.stamp)
    print_receipt(context, report)
    return report


def correct(
    context: Context, proposal: Proposal[EntryReport], writing: WriteParams
) -> EntryReport | None:
    """Shows what a correction would change, and makes it once that is agreed."""
    refuse_in_a_script(context, not writing.yes and not writing.dry_run, "a correction")
    return _ask(context, "Make this correction?", proposal, writing)


def _ask(
    context: Context, question: str, proposal: Proposal[EntryReport], writing: WriteParams
) -> EntryReport | None:
    return Dialogue(context, question, print_receipt, _conclude).carry_out(proposal, writing)


def _conclude(context: Context, report: EntryReport, _: EntryReport) -> None:
    if report.rolled:
        print_receipt(context, report)
    else:
        context.show([f"Written as entry {report.entry}."])


def _ask_result(context: Context, needed: RollNeeded) -> str:
    click.echo(safe(f"Roll at the table: {needed.check.describe()}"), err=True)
    while True:
        try:
            typed = click.prompt(f"Result ({', '.join(results_of(needed))})", err=True)
            return result_called(typed, needed)
        except BadInput as error:
            context.complain(f"{error.cause} {error.advice}")


def _ask_choices(context: Context, report: EntryReport, writing: WriteParams) -> bool:
    """The roll is stored by now, so that nothing typed here can take it back. Returns whether
    all were answered."""
    for offer in report.offers:
        while waiting := context.service.answering(offer):
            if not _ask_choice(context, waiting, writing):
                return False
    return True


def _ask_the_rest(context: Context, entry: int, writing: WriteParams) -> None:
    """One entry may have put several choices."""
    while rest := [it for it in context.service.status().choices if it.entry == entry]:
        context.show(choice_lines(rest[0]))
        if not _ask_choice(context, {"who": rest[0].who, "entry": entry}, writing):
            return


def _ask_choice(context: Context, waiting: Mapping[str, object], writing: WriteParams) -> bool:
    stamp = writing.stamp.model_copy(update={"key": None, "why": None})
    while True:
        try:
            typed = click.prompt(
                "Choose (Enter to leave it waiting)", "", show_default=False, err=True
            )
        except click.Abort:
            click.echo(err=True)
            typed = ""
        if not typed.strip():
            context.show(["The roll stands, and the choice waits in `downtime status`."])
            return False
        try:
            answered = context.service.record("choose", {**waiting, "options": typed}, stamp)
        except (BadInput, Refused) as error:
            context.complain(f"{error.cause} {error.advice}")
        else:
            print_receipt(context, answered)
            return _ask_choices(context, answered, writing)
