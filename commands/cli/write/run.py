import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from commands.cli.base import FILE, MAKE_FILES, Writing, command, with_params, writing_options
from commands.cli.context import Context
from commands.cli.main import dispatch, read_shared_options
from commands.cli.render.receipts import print_receipt
from commands.cli.render.terminal import paragraph
from commands.cli.write.plain_lines import read_plain
from commands.cli.write.recording import HangsOnARoll, record
from commands.cli.write.scripts import Line, read_script
from commands.cli.write.setup import founding, init
from ledger.errors import BadInput, DowntimeError
from ledger.store.files import decode, read_bytes, read_stream
from ledger.text.names import counted

# What they do outside the campaign could not be taken back if a later line failed.
_NOT_IN_SCRIPTS = (*MAKE_FILES, "init", "run", "seal", "shell")


@command("run", "run session-12.txt")
@click.argument("file", type=FILE)
@with_params(writing_options())
def run(context: Context, /, file: str, **params: Any) -> None:
    """Run a file of commands: an entry each, as if typed, and all or none.

    One command a line, without the word `downtime`; # starts a comment. FILE may be - for standard
    input. If the first line is `init`, the script starts a new campaign. The options for writing
    apply to each line that has none of its own.
    """
    name = "Standard input" if file == "-" else file
    data = read_stream(sys.stdin.buffer, name) if file == "-" else read_bytes(Path(file))
    lines = [line for line in read_script(decode(data, name), name) if line.words]
    if not lines:
        raise BadInput(f"{name} holds no commands.", "Write one a line, such as: note Hello")
    defaults, writing = dict(params), Writing(context, params)
    # Like any correction, late entries are only shown until --yes is given.
    writing.dry_run |= writing.before is not None and not writing.yes
    defaults |= {"dry_run": False, "yes": writing.yes or writing.dry_run}
    with ExitStack() as stack:
        if lines[0].words[0] == "init":
            stack.enter_context(founding(context, _campaign_name(lines[0]), writing.dry_run))
        ledger = context.ledger
        stack.enter_context(ledger.rehearsal() if writing.dry_run else ledger.writing())
        if repeat := ledger.repeat(writing.stamp):
            return print_receipt(context, repeat)
        first, context.folder = ledger.history.head + 1, Path(file).parent
        output, stopped = _play(context, lines, name, defaults)
        entries = range(first, ledger.history.head + 1)
    return _report(context, output, entries, writing, stopped)


def _campaign_name(line: Line) -> str:
    return str(init.make_context("init", line.words[1:], resilient_parsing=True).params["name"])


def _play(
    context: Context, lines: list[Line], name: str, defaults: dict[str, Any]
) -> tuple[list[Any], int | None]:
    """Returns the lines' output, and the line at which a rehearsal came to a roll."""
    output: list[Any] = []
    context.held, context.defaults = output, defaults
    start = context.ledger.history.head
    try:
        for line in context.progress(lines, "Running", len(lines)):
            try:
                _play_line(context, line)
            except HangsOnARoll:
                return output, line.number
            except DowntimeError as error:
                if not _misses_a_roll(context, line, start):
                    error.message = (
                        f"{name}, line {line.number}: {error.message}\nNothing was written."
                    )
                    raise
                context.warn(f"{name}, line {line.number} is passed over: {error.message}")
            # The script's key goes on the first entry that has none of its own.
            if defaults["key"] and context.ledger.keyed(defaults["key"].strip()):
                defaults["key"] = None
    finally:
        context.held, context.defaults, context.folder = None, {}, Path()
    return output, None


def _misses_a_roll(context: Context, line: Line, start: int) -> bool:
    """Whether this answers a roll that the ledger has just made. No answer cancels a roll."""
    history = context.ledger.history
    if line.words[0] != "choose" or history.head == start:
        return False
    return any(roll.source == "ledger" for roll in history.entry(history.head).outcome.rolls)


def _play_line(context: Context, line: Line) -> None:
    if plain := read_plain(context.ledger.rules.decisions, line.words):
        command, fields, stamp = plain
        return record(context, command, fields, Writing(context, stamp))
    own = Context()
    read_shared_options(own, line.words)
    if own.location:
        raise BadInput("A script works on one campaign.", "Give -c to `run`, not to a line.")
    word = next((it for it in line.words if it != "--json"), "")
    if word in _NOT_IN_SCRIPTS and (word != "init" or context.ledger.history.head):
        raise BadInput(f"`{word}` cannot be a line of a script here.", "Run it by itself.")
    return dispatch(context, line.words)


def _report(
    context: Context, output: list[Any], entries: range, writing: Writing, stopped: int | None
) -> None:
    dry_run, late = writing.dry_run, writing.before is not None
    count = counted(len(entries), "entry", "entries")
    footer = (
        f"{count} would be written. Nothing was{'; --yes makes late entries' * late}."
        if dry_run
        else f"{count} written."
    )
    if stopped:
        footer = f"What follows line {stopped} hangs on its roll. Nothing was written."
    written = [] if dry_run else list(entries)

    def data() -> dict[str, Any]:
        results: list[Any] = [list(it) if hasattr(it, "__next__") else it for it in output]
        events = [event for it in results if "repeat" in it for event in it["events"]]
        last = written[-1] if written else None
        return {"entry": last, "entries": written, "events": events, "results": results}

    context.answer(data, lambda: [*output, *paragraph(footer)])
