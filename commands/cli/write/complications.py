"""Asking, on a terminal, what a costly result costs."""

from collections.abc import Mapping

import click

from commands.cli.base import WriteParams
from commands.cli.context import Context
from commands.cli.render.receipts import print_receipt
from commands.service.follow_ups import calls_for_a_complication
from commands.service.models.fields import ROLL_FIELDS
from commands.service.proposals import Record
from commands.service.receipts import EntryReport
from commands.service.repertoire import Repertoire
from ledger.errors import BadInput, Refused
from ledger.text.cleaning import clean_text

_FIELD = "complication"


def ask_ahead(context: Context, proposal: Record, writing: WriteParams) -> Mapping[str, object]:
    """The fields to record. A roll made at the table can be read before anything is written, so
    its complication goes in the same entry."""
    fields = proposal.fields
    if not fields.keys() & set(ROLL_FIELDS) or not _may_ask(context, proposal, writing):
        return fields
    text = _ask(context, context.service.preview(proposal, writing.stamp))
    return {**fields, _FIELD: text} if text else fields


def ask_afterwards(
    context: Context, proposal: Record, report: EntryReport, writing: WriteParams
) -> None:
    """The ledger's own roll is stored first, so that nothing typed here can take it back."""
    if proposal.fields.keys() & set(ROLL_FIELDS) or not _may_ask(context, proposal, writing):
        return
    if report.entry and (text := _ask(context, report)):
        stamp = writing.stamp.model_copy(update={"key": None, "why": None})
        try:
            print_receipt(context, context.service.amend(report.entry, {_FIELD: text}, stamp))
        except (BadInput, Refused) as error:
            context.warn(f"The roll stands, without its complication. {error.cause}")


def _may_ask(context: Context, proposal: Record, writing: WriteParams) -> bool:
    if not context.interactive or writing.dry_run or writing.yes or _FIELD in proposal.fields:
        return False
    return _FIELD in Repertoire.of(context.service)[proposal.command].fields


def _ask(context: Context, report: EntryReport) -> str:
    """Ctrl-C is taken as no answer, so that the roll is recorded all the same."""
    if not calls_for_a_complication(report):
        return ""
    while True:
        try:
            typed = click.prompt("Complication (Enter to skip)", "", show_default=False, err=True)
            return clean_text(typed) if typed.strip() else ""
        except click.Abort:
            click.echo(err=True)
            return ""
        except ValueError as error:
            context.complain(f"Bad complication: {error}.")
