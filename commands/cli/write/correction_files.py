"""Reading a file of corrections into one proposal. No line is carried out by itself."""

from typing import Any

import click

from commands.cli.base import FILE, WriteParams, command, with_params, writing_options
from commands.cli.context import Context, author
from commands.cli.dispatch import misused, running_program
from commands.cli.write import corrections, recording
from commands.cli.write.entries import entry_command, typed_fields
from commands.cli.write.run import open_script
from commands.service.corrections import Part, Together
from commands.service.local_use import line_stamp
from commands.service.proposals import Amend, Record, Void
from commands.service.repertoire import Repertoire
from ledger.errors import BadInput, DowntimeError

_LINES = "Each line is a `void`, an `amend`, or an entry with --before N."


@command("correct", 'correct ruling.txt --why "the table rules that they keep the ship"')
@click.argument("file", type=FILE)
@with_params(writing_options(before=False))
def correct(context: Context, /, file: str, **params: Any) -> None:
    """Make a file of corrections, judged as one and undone as one.

    Each line is a `void`, an `amend`, or an entry with --before. Only the conflicts of the end
    result count, whatever the order of the lines. FILE may be - for standard input. The options
    for writing apply to each line that has none of its own.

    It shows what would change, and asks. Without a terminal it only shows, unless --yes is given.
    """
    writing, script, parts = WriteParams(context, params), open_script(file), []
    for line in script.lines:
        label = f"{script.name}, line {line.number}"
        try:
            correction, own = _read_line(context, line.words)
            parts.append(Part(correction, line_stamp(own.options, author()), label))
        except DowntimeError as error:
            error.cause = f"{label}: {error.cause}\nNothing was written."
            error.data["line"] = line.number
            raise
        writing.keep += own.keep
        writing.drop += own.drop
    try:
        recording.correct(context, Together(parts), writing)
    except DowntimeError as error:
        if isinstance(at := error.data.pop("part", None), int):
            error.data["line"] = script.lines[at].number
        raise


def _read_line(context: Context, words: list[str]) -> tuple[Void | Amend | Record, WriteParams]:
    name, found, params = _parse(context, words)
    rules = Repertoire.of(context.service)
    if name not in ("void", "amend") and not (
        name in rules and found is entry_command(rules[name])
    ):
        raise BadInput(f"`{name}` cannot be a line of `correct`.", _LINES, "not-a-line")
    own = WriteParams(context, params)
    if own.dry_run:
        raise BadInput(
            "One line cannot be a dry run.", "Give --dry-run to `correct` itself.", "no-dry-run"
        )
    if name == "void":
        return Void(params["entry"]), own
    if name == "amend":
        return corrections.amendment(params["entry"], params["fields"]), own
    return Record(name, typed_fields(params), own.before), own


def _parse(context: Context, words: list[str]) -> tuple[str, click.Command, dict[str, Any]]:
    found, ctx, names = running_program(), click.get_current_context().find_root(), []
    if {"-h", "--help"} & {*words}:
        raise BadInput("A line cannot ask for help.", _LINES, "not-a-line")
    # As in any script, a line may not name another campaign.
    context.defaults = WriteParams(context, {}).options
    try:
        while isinstance(found, click.Group) and words:
            name, member, words = found.resolve_command(ctx, words)
            assert member is not None
            found = member
            names.append(name or "")
        if isinstance(found, click.Group):
            return " ".join(names), found, {}
        return " ".join(names), found, found.make_context(names[-1], words, ctx).params
    except click.UsageError as error:
        raise misused(error, names) from None
    finally:
        context.defaults = None
