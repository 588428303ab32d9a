import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click

from commands.cli.base import FILE, WriteParams, command, with_params, writing_options
from commands.cli.context import Context
from commands.cli.dispatch import perform, running_program
from commands.cli.render.receipts import print_receipt
from commands.cli.terminal import paragraph
from commands.cli.write.scripts import read_script
from commands.cli.write.setup import founding, init
from commands.service.local_use import read_text
from commands.service.scripts import Script, ScriptLine, ScriptRun, is_rehearsal
from commands.service.write_options import WriteOptions
from ledger.text.names import counted


@command("run", "run session-12.txt")
@click.argument("file", type=FILE)
@with_params(writing_options())
def run(context: Context, /, file: str, **params: Any) -> None:
    """Run a file of commands: an entry each, as if typed, and all or none.

    One command a line, without the word `downtime`; # starts a comment. FILE may be - for standard
    input. If the first line is `init`, the script starts a new campaign. The options for writing
    apply to each line that has none of its own.
    """
    script = open_script(file)
    options, program = WriteParams(context, params).options, running_program()
    output: list[Any] = []

    def perform_line(line: ScriptLine, defaults: WriteOptions) -> None:
        context.held, context.defaults, context.folder = output, defaults, folder
        try:
            perform(program, context, line.words)
        finally:
            context.held, context.defaults, context.folder = None, None, here

    here, folder = Path(), Path(file).parent
    with ExitStack() as stack:
        if script.founds:
            stack.enter_context(founding(context, _name_in(script.lines[0]), is_rehearsal(options)))
        progress = partial(context.progress, doing="Running", count=len(script.lines))
        done = context.service.run_script(script, perform_line, options, context.warn, progress)
    if done.repeat:
        return print_receipt(context, done.repeat)
    return _report(context, output, done, late=options.before is not None)


def open_script(file: str) -> Script:
    name = "Standard input" if file == "-" else file
    text = read_text(sys.stdin.buffer if file == "-" else Path(file), name)
    return Script(name, read_script(text, name))


def _name_in(line: ScriptLine) -> str:
    return str(init.make_context("init", line.words[1:], resilient_parsing=True).params["name"])


def _report(context: Context, output: list[Any], done: ScriptRun, late: bool) -> None:
    entries, dry_run, stopped = done.entries, done.rehearsed, done.stopped_at
    count = counted(len(entries), "entry", "entries")
    footer = (
        f"{count} would be written. Nothing was{'; --yes makes late entries' * late}."
        if dry_run
        else f"{count} written."
    )
    if stopped:
        footer = f"What follows line {stopped} hangs on its roll. Nothing was written."
    written = [] if dry_run else list(entries)

    events = [event for it in output if context.json and "repeat" in it for event in it["events"]]
    last = written[-1] if written else None
    data = {"entry": last, "entries": written, "events": events, "results": output}
    context.answer(data, lambda: [*output, *paragraph(footer)])
