"""The `downtime` program. A command's module is imported only when that command runs."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from commands.cli import streams
from commands.cli.base import everywhere
from commands.cli.context import Context
from commands.cli.menu import COMMANDS, MODULES
from commands.cli.paths import at_home
from commands.cli.render.terminal import Styled
from ledger.errors import BadInput, DowntimeError, StoreError


class Downtime(click.Group):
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
        for title, section in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(10), line) for name, _, line in section])


@click.group(
    "downtime",
    cls=Downtime,
    params=everywhere(),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="downtime-ledger")
def cli() -> None:
    """A ledger for the time between adventures. New here? Try `downtime demo`."""


def read_shared_options(context: Context, args: Sequence[str]) -> None:
    """Reads -c and --json ahead of click, as a command's options depend on the campaign's game."""
    words = iter(args)
    for word in words:
        if word == "--":
            break
        if word == "--json":
            context.json = True
        elif word in ("-c", "--campaign"):
            context.location = next(words, None)
        elif word.startswith(("--campaign=", "-c")) and (word[1] == "-" or " " not in word):
            context.location = word.partition("=")[2] if word[1] == "-" else word[2:]
        elif word in ("--why", "--override", "--by", "--key"):
            next(words, None)
    context.location = context.location and at_home(context.location)


def dispatch(context: Context, args: Sequence[str]) -> None:
    """Runs one command. Whatever goes wrong with it is raised as a DowntimeError."""
    try:
        with cli.make_context("downtime", list(args), obj=context) as ctx:
            cli.invoke(ctx)
    except click.exceptions.Exit:
        pass
    except click.exceptions.NoArgsIsHelpError as error:
        raise BadInput(error.format_message()) from None
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "downtime"
        message = error.format_message().replace("\0", "")
        raise BadInput(message, f"`{path} --help` shows how it is used.") from None


def report(context: Context, error: DowntimeError) -> None:
    from ledger.store.location import without_passwords

    error.message, error.hint = map(without_passwords, (error.message, error.hint))
    context.complain(Styled(error.message, fg="red"))
    if error.hint:
        context.complain(f"Hint: {error.hint}")
    if context.json and not context.answered:
        details: dict[str, Any] = {"error": error.message, "hint": error.hint}
        details |= {"entry": getattr(error, "entry", None), "code": error.code, "data": error.data}
        context.answer(lambda: details, list)


def _check_output(context: Context) -> None:
    if not (cause := streams.loss(sys.stdout)):
        return
    if not context.has_worked:
        raise StoreError(f"Cannot write the output: {cause}.", "Send it somewhere else.")
    context.warn(f"The work is done, but its output could not be written: {cause}.")


def run(args: Sequence[str]) -> int:
    context = Context()
    try:
        read_shared_options(context, args)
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
    # Nearly all that a command allocates is modules that live until it exits. Searching them for
    # garbage, as they load and again on the way out, takes a fifth of a routine command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    streams.prepare()
    try:
        sys.exit(run(sys.argv[1:]))
    except Exception as error:
        if os.environ.get("DOWNTIME_DEBUG"):
            raise
        cause = f"Downtime could not finish: {type(error).__name__}: {error}"
        hint = "`downtime log` shows what was written. DOWNTIME_DEBUG=1 gives details to report."
        report(Context(), StoreError(cause, hint))
        sys.exit(StoreError.exit_status)
