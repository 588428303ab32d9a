"""Writing an entry from the command line, with the questions that go with it on a terminal."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from commands.cli.base import Writing
from commands.cli.context import Context
from commands.cli.render.receipts import print_receipt
from commands.cli.render.terminal import safe
from ledger.campaign import origin
from ledger.dice.rolling import RollNeeded
from ledger.errors import BadInput, Refused
from ledger.events import ChoiceOffered
from ledger.receipt import Conflict, Receipt
from ledger.text.names import counted, listing, match_word

if TYPE_CHECKING:
    from ledger.corrections.plan import Request


class HangsOnARoll(Exception):
    """A rehearsal has come to a roll, and cannot know what follows."""


def record(context: Context, command: str, fields: Mapping[str, Any], writing: Writing) -> None:
    if writing.before is None and (writing.keep or writing.drop) and not context.defaults:
        raise BadInput("--keep and --drop settle a correction's conflicts.", "Add --before N.")
    try:
        if writing.before is None:
            receipt = context.ledger.decide(command, fields, writing.stamp, dry_run=writing.dry_run)
            print_receipt(context, receipt)
        else:
            from ledger.corrections.plan import Insert

            receipt = correct(context, Insert(writing.before, command, fields), writing)
    except RollNeeded as needed:
        if not context.interactive or not needed.check.bands or "result" in fields:
            raise
        return record(context, command, {**fields, "result": _ask_result(context, needed)}, writing)
    if receipt.forecast and context.ledger.roller is None:
        raise HangsOnARoll
    if receipt.written and context.interactive:
        _ask_choices(context, receipt, writing)
    return None


def _ask_result(context: Context, needed: RollNeeded) -> str:
    bands = [band.key for band in reversed(needed.check.bands)]
    click.echo(safe(f"Roll at the table: {needed.check.describe()}"), err=True)
    while True:
        try:
            return match_word(
                click.prompt(f"Result ({', '.join(bands)})", err=True), bands, "result"
            )
        except BadInput as error:
            context.complain(f"{error.message} {error.hint}")


def _ask_choices(context: Context, receipt: Receipt, writing: Writing) -> None:
    """The roll is stored by now, so that nothing typed here can take it back."""
    assert receipt.entry is not None
    ledger = context.ledger
    stamp = writing.stamp.model_copy(update={"key": None, "why": None})
    for offer in (it for it in receipt.entry.outcome.events if isinstance(it, ChoiceOffered)):
        while (choice := ledger.campaign.choices.get(offer.id)) and not choice.finished:
            try:
                typed = click.prompt(
                    "Choose (Enter to leave it waiting)", "", show_default=False, err=True
                )
            except click.Abort:
                click.echo(err=True)
                typed = ""
            if not typed.strip():
                context.show(["The roll stands, and the choice waits in `downtime status`."])
                return
            who = ledger.campaign.character(choice.who).name
            fields = {"who": who, "options": typed, "entry": origin(choice.id)}
            try:
                answered = ledger.decide("choose", fields, stamp)
            except (BadInput, Refused) as error:
                context.complain(f"{error.message} {error.hint}")
            else:
                print_receipt(context, answered)
                _ask_choices(context, answered, writing)


def correct(context: Context, request: "Request", writing: Writing) -> Receipt:
    """Shows what a correction would change, and makes it once that is agreed."""
    ledger, keep, drop = context.ledger, list(writing.keep), list(writing.drop)

    def attempt(dry_run: bool) -> Receipt:
        return ledger.correct(request, writing.stamp, keep=keep, drop=drop, dry_run=dry_run)

    if context.held is not None and not writing.yes and not writing.dry_run:
        raise BadInput("A script cannot be asked about a correction.", "Add --yes to the line.")
    receipt = attempt(dry_run=writing.dry_run or not writing.yes)
    asks = context.interactive and not writing.yes and not writing.dry_run
    while asks and not receipt.written and not receipt.repeat:
        print_receipt(context, receipt, footer=False)
        seen, request = ledger.history.head_hash, _with_rolls(request, receipt)
        if receipt.conflicts:
            if not settle(receipt.conflicts, keep, drop):
                break
            receipt = attempt(dry_run=True)
        elif click.confirm("Make this correction?", err=True):
            # Nobody waits on the lock while a question is open, so history may have moved.
            with ledger.writing():
                moved = ledger.history.head_hash != seen
                receipt = attempt(dry_run=moved)
            if moved:
                context.warn("Someone else has written meanwhile. This is how it stands now.")
        else:
            break
    if asks and not receipt.written and not receipt.repeat:
        context.show(["Nothing was written."])
        return receipt
    refused = bool(receipt.conflicts) and writing.yes
    print_receipt(context, receipt, footer=not refused, brief=asks and not _rolled(receipt))
    if refused:
        raise unsettled(receipt.conflicts, _rolled(receipt))
    return receipt


def _rolled(receipt: Receipt) -> list[Any]:
    rolls = receipt.entry.outcome.rolls if receipt.entry else []
    return [roll for roll in rolls if roll.source == "ledger"]


def _with_rolls(request: "Request", receipt: Receipt) -> "Request":
    from ledger.corrections.plan import Insert

    if isinstance(request, Insert) and (rolls := _rolled(receipt)):
        return replace(request, rolls={roll.role: roll for roll in rolls})
    return request


def settle(conflicts: list[Conflict], keep: list[int], drop: list[int]) -> bool:
    for conflict in conflicts:
        ways = ["keep", "drop", "quit"] if conflict.can_keep else ["drop", "quit"]
        way = click.prompt(
            f"Entry {conflict.entry}", type=click.Choice(ways, case_sensitive=False), err=True
        )
        if way == "quit":
            return False
        if conflict.entry in keep:
            keep.remove(conflict.entry)
        (keep if way == "keep" else drop).append(conflict.entry)
    return True


def unsettled(conflicts: list[Conflict], rolled: list[Any]) -> Refused:
    entries = [conflict.entry for conflict in conflicts]
    hint = "Settle each with --keep N or --drop N."
    if faces := [str(face) for roll in rolled for face in roll.faces]:
        hint += f" The roll has been made, so add --dice {','.join(faces)} too."
    return Refused(
        f"Nothing was written: {counted(len(entries), 'conflict')} to settle "
        f"({'entry' if len(entries) == 1 else 'entries'} {listing(entries)}).",
        hint,
    )
