from collections.abc import Sequence
from typing import Any

import click

from commands.cli.context import Context
from commands.cli.read.options import reading_options
from commands.cli.terminal import dim, table
from commands.cli.write.entries import Family
from commands.service.models.state import Scheduled

_EMPTY = 'No schedules. Add one with `downtime schedule add NAME --every DAYS --do "COMMAND"`.'


@click.group("schedule", cls=Family, invoke_without_command=True, params=reading_options())
@click.pass_context
def schedule(ctx: click.Context, /, **viewpoint: Any) -> None:
    """List what falls due as time passes, or add or stop a schedule."""
    if not ctx.invoked_subcommand:
        context: Context = ctx.obj
        found = context.service.schedules(**viewpoint)
        context.answer(found, lambda: schedule_lines(found) or [_EMPTY])


def schedule_lines(found: Sequence[Scheduled], indent: int = 0) -> list[str]:
    rows = []
    for it in found:
        coming = f"day {it.next:,}" if it.next else "at close" if it.every == "period" else "asleep"
        said = it.do + (f", {it.when}" if it.every or not it.next else "") + " [secret]" * it.secret
        running = it.status == "running"
        rows.append((coming, it.name, said) if running else (it.status, dim(it.name), dim(said)))
    return table(rows, indent=indent)
