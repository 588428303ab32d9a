"""Looking over what players have recorded on trust."""

import click

from commands.cli.base import ENTRY, command
from commands.cli.context import Context
from commands.cli.render.requests import print_request
from commands.cli.terminal import dim, paragraph, table
from commands.service.models.requests import RequestReport
from ledger.errors import BadInput
from ledger.messages import parts
from ledger.text.names import counted


@command("claims", "claims --seen")
@click.argument("entries", type=ENTRY, nargs=-1, metavar="[ENTRY]...")
@click.option("--seen", is_flag=True, help="Take these entries off the list, or else all.")
def claims(context: Context, entries: tuple[int, ...], seen: bool) -> None:
    """List what players have recorded on trust, and nobody has looked over."""
    if seen:
        marked = context.service.mark_seen(entries or None)
        context.answer(marked, lambda: [f"Marked {counted(len(marked), 'claim')} as seen."])
    elif entries:
        advice = f"Add {parts.field('seen')} to take them off the list."
        raise BadInput("What is to be done with those entries?", advice, "bad-field", field="seen")
    else:
        found = context.service.claims_to_review()
        context.answer(found, lambda: _lines(found) or ["There are no claims to look over."])


def _lines(found: list[RequestReport]) -> list[str]:
    rows = [
        (
            f"#{it.entry}",
            dim(it.by),
            it.summary + (f" — {it.why}" if it.why else "") + " [secret]" * it.secret,
        )
        for it in found
    ]
    ways = (
        f"{parts.command('void', {'entry': 'N'})} strikes one out, and "
        f"{parts.command('claims', seen=True)} clears the list."
    )
    return [*table(rows), *paragraph(dim(ways))] if rows else []


@command("query", 'query 12 "Where did the gold come from?"')
@click.argument("entry", type=ENTRY)
@click.argument("question")
def query(context: Context, entry: int, question: str) -> None:
    """Ask the player who wrote an entry about it. Their reply is listed with the requests."""
    print_request(context, context.service.query(entry, question))
