import click

from commands.cli.base import WORD, command
from commands.cli.context import Context
from commands.cli.read.viewpoints import reads
from commands.cli.terminal import bold, dim, paragraph, table
from commands.service.models.history import Why
from commands.service.views import Viewpoint
from ledger.errors import BadInput


@command("why", "why Mara wounds")
@click.argument("who", type=WORD, required=False)
@click.argument("stat", type=WORD, required=False)
@click.option("--project", metavar="PROJECT", help="Explain a project's tally.")
@click.option("--faction", metavar="FACTION", help="Explain WHO's standing with a faction.")
@click.option("--stock", metavar="THING", help="Explain a ware's stock in the shop.")
@reads
def show_why(
    context: Context,
    viewpoint: Viewpoint,
    who: str | None,
    stat: str | None,
    project: str | None,
    faction: str | None,
    stock: str | None,
) -> None:
    """List the entries that add up to a number, or that wrote a stat of words.

    STAT may also be `actions`, or the name of a thing on the sheet. A derived stat gives its
    expression, and the stats that it comes from.
    """
    if stock is None:
        found = context.service.why(who, stat, project=project, faction=faction, **viewpoint)
    elif who or project or faction:
        raise BadInput("Which number?", "Give --stock THING alone.", "which-number", field="stock")
    else:
        found = context.service.why_stock(stock, **viewpoint)
    context.answer(found, lambda: _lines(found))


def _lines(found: Why) -> list[str]:
    lines = paragraph(bold(f"{found.subject}, {found.field}: {found.spelt_value()}"))
    if found.formula:
        inputs = ((it.text, dim(it.who * (it.who != found.subject))) for it in found.inputs)
        return [
            *lines,
            *paragraph(f"Worked out as {found.formula}", 2, 2),
            *table(inputs, indent=4),
        ]
    rows = (
        (
            f"#{it.entry}",
            found.spelt_change(it),
            found.spelt_balance(it),
            it.reason + f" [{it.history}]" * bool(it.history),
        )
        for it in found.rows
    )
    lines += table(
        rows,
        ["entry", "change", "balance" if found.text is None else "makes", "reason"],
        right=[0, 1, 2],
        indent=2,
    )
    if not found.rows:
        lines += paragraph("No entry that stands has moved it.", 2)
    if found.struck:
        struck = (
            (f"#{it.entry}", found.spelt_change(it), f"{it.reason} [{it.history}]")
            for it in found.struck
        )
        lines += paragraph(dim("No longer counted:"))
        lines += table(([dim(cell) for cell in row] for row in struck), right=[0, 1], indent=2)
    return lines
