"""Revealing a secret, which cannot be unseen: on a terminal the GM is shown it and asked first."""

from collections.abc import Mapping
from typing import Any

import click

from commands.cli.base import Writing
from commands.cli.context import Context
from commands.cli.render.receipts import print_receipt
from commands.cli.write.recording import record


def reveal(context: Context, fields: Mapping[str, Any], writing: Writing) -> None:
    # A late entry is a correction, which has its own question.
    late = writing.before is not None or writing.keep or writing.drop
    if not context.interactive or writing.yes or writing.dry_run or late:
        return record(context, "reveal", fields, writing)
    ledger = context.ledger
    while not (receipt := ledger.decide("reveal", fields, writing.stamp, dry_run=True)).repeat:
        seen = ledger.history.head_hash
        print_receipt(context, receipt, footer=False)
        if not click.confirm("Make this public?", err=True):
            return context.show(["Nothing was written."])
        # Nobody waits on the lock while a question is open, so history may have moved.
        with ledger.writing():
            if ledger.history.head_hash == seen:
                receipt = ledger.decide("reveal", fields, writing.stamp)
        if receipt.written:
            return print_receipt(context, receipt, brief=True)
        context.warn("Someone else has written meanwhile. This is how it stands now.")
    return print_receipt(context, receipt)
