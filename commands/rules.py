from typing import Any

import click

from commands.base import reading_options
from commands.desk import Desk
from commands.entries import Family
from commands.terminal import bold, dim, paragraph, table
from projections.view import View


@click.group("rules", cls=Family, invoke_without_command=True, params=reading_options())
@click.pass_context
def rules(ctx: click.Context, /, at: str | None, **reading: Any) -> None:
    """Show this campaign's house rules, or change them."""
    if ctx.invoked_subcommand:
        return
    desk: Desk = ctx.obj
    view = View(desk.ledger, at, **reading)
    game = view.rules.game
    listed = [
        {
            "key": it.key,
            "value": view.rules.setting(view.campaign, it.key) or None,
            "values": it.values,
            "help": it.help,
        }
        for it in game.house_rules
    ]
    rows = [
        (
            bold(f"{it.key}={view.rules.setting(view.campaign, it.key)}"),
            f"{it.help} ({' | '.join(it.values)})",
        )
        for it in game.house_rules
    ]
    desk.answer(
        lambda: {"game": view.campaign.table.game, "rules": listed},
        lambda: [
            *paragraph(bold(game.title)),
            *table(rows, indent=2),
            *paragraph(
                dim(
                    "Change one with `downtime rules set KEY=VALUE`."
                    if rows
                    else "It has no switches."
                )
            ),
        ],
    )
