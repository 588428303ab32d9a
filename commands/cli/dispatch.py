"""Carrying out one line, whether it comes from the command line, a script or the prompt."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import click

from commands.cli.base import SHIELD, WORD
from commands.cli.context import Context
from commands.cli.paths import at_home
from commands.cli.terminal import Styled
from ledger.errors import BadInput, DowntimeError

# A game's options cannot be parsed until its campaign is open, so click goes over a line once for
# -c and --json alone. Options that hold free text are named so that their text is passed over.
_FIRST_PASS = click.Command(
    None,
    params=[
        click.Option(["-c", "--campaign"], type=WORD),
        click.Option(["--json"], is_flag=True),
        click.Option(["--why", "--override", "--by", "--key"]),
    ],
    add_help_option=False,
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
)


class Everywhere(NamedTuple):
    """What -c and --json say, and the line's other words."""

    location: str | None
    json: bool
    rest: list[str]

    @classmethod
    def of(cls, words: Sequence[str]) -> "Everywhere":
        shielded = [SHIELD + word if _may_hide_a_c(word) else word for word in words]
        parsed = _FIRST_PASS.make_context(None, shielded, resilient_parsing=True)
        location = parsed.params["campaign"]
        rest = [word.removeprefix(SHIELD) for word in parsed.args]
        return cls(location and at_home(location), bool(parsed.params["json"]), rest)


def _may_hide_a_c(word: str) -> bool:
    """Click would read a value such as -scratch as a row of short options, and find -c in it."""
    is_short = word[:1] == "-" and word[:2] != "--"
    return is_short and (word[:2] != "-c" or " " in word)


def running_program() -> click.Command:
    """For a command that runs others. It is part of the program, and so cannot import it."""
    return click.get_current_context().find_root().command


def perform(program: click.Command, context: Context, words: Sequence[str]) -> None:
    """Whatever goes wrong with the line is raised as a DowntimeError."""
    try:
        with program.make_context("downtime", list(words), obj=context) as ctx:
            program.invoke(ctx)
    except click.exceptions.Exit:
        pass
    except click.exceptions.NoArgsIsHelpError as error:
        raise BadInput(error.format_message(), code="usage") from None
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "downtime"
        message = error.format_message().replace(SHIELD, "")
        raise BadInput(message, f"`{path} --help` shows how it is used.", "usage") from None


def report(context: Context, error: DowntimeError) -> None:
    from ledger.store.location import without_passwords

    message, hint = map(without_passwords, (error.message, error.hint))
    context.complain(Styled(message, fg="red"))
    if hint:
        context.complain(f"Hint: {hint}")
    if context.json and not context.answered:
        details = {
            "error": message,
            "hint": hint,
            "entry": getattr(error, "entry", None),
            "code": error.code,
            "data": {name: _plain(it) for name, it in error.data.items()},
        }
        context.answer(lambda: details, list)


def _plain(value: object) -> object:
    """An error's data as JSON. What was typed may be a server's address, with its password."""
    from commands.service.results import as_json
    from ledger.store.location import without_passwords

    if isinstance(value, Decimal):
        return as_json(value)
    if isinstance(value, dict):
        return {str(name): _plain(it) for name, it in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(it) for it in value]
    if value is None or isinstance(value, int | float):
        return value
    return without_passwords(str(value))
