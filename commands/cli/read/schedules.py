from collections.abc import Sequence
from typing import Any

import click

from commands.cli.context import Context
from commands.cli.read.viewpoints import reading_options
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
    for scheduled in found:
        coming = (
            f"day {scheduled.next:,}"
            if scheduled.next
            else "at close"
            if scheduled.every == "period"
            else "asleep"
        )
        said = (
            scheduled.do
            + (f", {scheduled.when}" if scheduled.every or not scheduled.next else "")
            + " [secret]" * scheduled.secret
        )
        running = scheduled.status == "running"
        rows.append(
            (coming, scheduled.name, said)
            if running
            else (scheduled.status, dim(scheduled.name), dim(said))
        )
    return table(rows, indent=indent)
