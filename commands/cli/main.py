"""The `downtime` program. A command's module is imported only when that command runs."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from commands.cli import startup, streams
from commands.cli.base import ParsedOften, everywhere
from commands.cli.context import Context
from commands.cli.dispatch import Everywhere, perform, report
from commands.cli.menu import COMMANDS, LINES, MODULES, WEEKLY
from ledger.errors import DowntimeError, StoreError

_ALL = "downtime.help_all"


class Downtime(ParsedOften, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        module = import_module(f"commands.cli.{MODULES[cmd_name]}")
        if MODULES[cmd_name] == "write.entries":
            found: click.Command | None = module.find_command(ctx, cmd_name)
            return found
        commands = (it for it in vars(module).values() if isinstance(it, click.Command))
        return next(it for it in commands if it.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in MODULES and args[0][:1] != "-" and not ctx.resilient_parsing:
            from commands.cli.write.entries import no_such_command

            raise no_such_command(ctx, args[0], list(MODULES))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        everything = {title: [row[0] for row in rows] for title, rows in COMMANDS.items()}
        for title, names in (everything if _ALL in ctx.meta else {"Commands": WEEKLY}).items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(10), LINES[name]) for name in names])
        if _ALL not in ctx.meta:
            formatter.write_paragraph()
            formatter.write_text(f"`downtime --help-all` lists all {len(MODULES)} commands.")


def _help_with_all(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        ctx.meta[_ALL] = True
        click.echo(ctx.get_help())
        ctx.exit()


@click.group(
    "downtime",
    cls=Downtime,
    params=everywhere(),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--help-all",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_help_with_all,
    help="List every command, and exit.",
)
@click.version_option(package_name="downtime-ledger")
def cli() -> None:
    """A ledger for the time between adventures. New here? Try `downtime demo`."""


def dispatch(context: Context, args: Sequence[str]) -> None:
    perform(cli, context, args)


def _check_output(context: Context) -> None:
    if not (cause := streams.loss(sys.stdout)):
        return
    if not context.has_worked:
        raise StoreError(
            f"Cannot write the output: {cause}.", "Send it somewhere else.", "output-lost"
        )
    context.warn(f"The work is done, but its output could not be written: {cause}.")


def run(args: Sequence[str]) -> int:
    context = Context()
    try:
        context.location, context.json, _ = Everywhere.of(args)
        dispatch(context, args or ["--help"])
        _check_output(context)
    except DowntimeError as error:
        report(context, error)
        return error.exit_status
    except click.Abort:
        context.complain("\nNothing was written.")
        return 130
    except KeyboardInterrupt:
        context.complain("\nStopped. `downtime log` shows whether the entry was written.")
        return 130
    finally:
        context.close()
    return 0


def main() -> None:
    startup.hurry()
    streams.prepare()
    try:
        sys.exit(run(sys.argv[1:]))
    except Exception as error:
        if os.environ.get("DOWNTIME_DEBUG"):
            raise
        cause = f"Downtime could not finish: {type(error).__name__}: {error}"
        hint = "`downtime log` shows what was written. DOWNTIME_DEBUG=1 gives details to report."
        report(Context(), StoreError(cause, hint, "internal"))
        sys.exit(StoreError.exit_status)
