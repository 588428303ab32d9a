from collections.abc import Sequence
from typing import Any

import click

from commands.cli.context import Context
from commands.cli.read.viewpoints import reading_options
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
    for ware in wares:
        stock = (
            "" if ware.stock is None else f"{ware.stock:,} left" if ware.stock > 0 else "sold out"
        )
        name = ware.name + f" ({ware.kind})" * (ware.kind != "item") + " [secret]" * ware.secret
        needs = f"from level {ware.level:,}" if ware.level else ""
        rows.append((name, ware.costs, stock, "; ".join(filter(None, [needs, ware.note]))))
    return table(rows)
