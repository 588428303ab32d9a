from collections.abc import Sequence
from typing import Any

import click

from commands.cli.context import Context
from commands.cli.read.options import reading_options
from commands.cli.terminal import table
from commands.cli.write.entries import Family
from commands.service.models.state import OnSale

_EMPTY = "Nothing is for sale. Add a ware with `downtime shop add THING --price STAT=N`."


@click.group("shop", cls=Family, invoke_without_command=True, params=reading_options())
@click.pass_context
def shop(ctx: click.Context, /, **viewpoint: Any) -> None:
    """List what is for sale, or add, edit, restock or remove a ware."""
    if not ctx.invoked_subcommand:
        context: Context = ctx.obj
        found = context.service.shop(**viewpoint)
        context.answer(found, lambda: _lines(found) or [_EMPTY])


def _lines(wares: Sequence[OnSale]) -> list[str]:
    rows = []
    for it in wares:
        stock = "" if it.stock is None else f"{it.stock:,} left" if it.stock > 0 else "sold out"
        name = it.name + f" ({it.kind})" * (it.kind != "item") + " [secret]" * it.secret
        rows.append((name, it.costs, stock, it.note))
    return table(rows)
