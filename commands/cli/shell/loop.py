"""A prompt that keeps the campaign open between commands."""

import sys
from collections.abc import Iterator

import click

from commands.cli.base import command
from commands.cli.context import Context
from commands.cli.dispatch import Everywhere, perform, report, running_program
from commands.cli.terminal import dim, is_interactive, paragraph
from commands.cli.write.scripts import split_line
from commands.service.local_use import catch_up, decode
from ledger.errors import BadInput, DowntimeError, StoreError

LEAVE = ("exit", "quit")
# These make a campaign, and so must not be handed the one that is open.
_FOUNDING = ("demo", "init", "restore")


@command("shell", "shell")
def shell(context: Context) -> None:
    """Keep the campaign open at a prompt, with history and Tab completion.

    Type commands without the word `downtime`; `exit` or Ctrl-D leaves. Each line stands alone, and
    an error does not end it. Lines can be piped in too; `run` is for all or none.
    """
    # Pinned, as the folder may gain another campaign meanwhile.
    context.location, json = context.locate(), context.json
    catch_up(context.service)
    # On Windows the line editor can draw only on standard output, and only if that is a console.
    edits = is_interactive() and (sys.platform != "win32" or sys.stdout.isatty())
    for line in _typed(context) if edits else _piped():
        context.json, context.answered = json, False
        try:
            words = _words(line)
            if len(words) == 1 and words[0] in LEAVE:
                break
            if words:
                _carry_out(context, words)
        except DowntimeError as error:
            report(context, error)
            if isinstance(error, StoreError):
                context.close()
        except (KeyboardInterrupt, click.Abort):
            context.complain(
                "\nStopped. An entry is written whole or not at all; `log` shows which."
            )
            # It may have been half way through catching up. The next line opens it afresh.
            context.close()


def _typed(context: Context) -> Iterator[str]:
    from commands.cli.shell.prompt import typed_lines

    context.show(paragraph(dim("`help` lists the commands, Tab completes, and `exit` leaves.")))
    return typed_lines(context, context.service.banner().name)


def _piped() -> Iterator[bytes]:
    """A line at a time, so that whoever holds the pipe has each answer before the next."""
    return iter(sys.stdin.buffer.readline, b"")


def _words(line: str | bytes) -> list[str]:
    try:
        text = line if isinstance(line, str) else decode(line, "That line")
        words = split_line(text.rstrip("\r\n"))
    except ValueError:
        raise BadInput(
            "A quote is never closed, or the line ends in a backslash.",
            "Put a name such as O'Neil in double quotes.",
            "open-quote",
        ) from None
    if words == ["help"]:
        return ["--help-all"]
    return [*words[1:], "--help"] if words[:1] == ["help"] else words


def _carry_out(context: Context, words: list[str]) -> None:
    own = Context()
    own.location, json, rest = Everywhere.of(words)
    own.json = context.json = context.json or json
    name = next((it for it in rest if it[:1] != "-"), "")
    if name == "shell" and not {"-h", "--help"} & set(words):
        raise BadInput("This is the shell already.", "`exit` leaves it.", "in-the-shell")
    if name == "salvage":
        # It is for a campaign that can no longer be opened.
        own.location = own.location or context.location
    if own.location or name in _FOUNDING:
        try:
            perform(running_program(), own, words)
        finally:
            context.answered = own.answered
            context.has_worked |= own.has_worked
            own.close()
    else:
        # Before parsing: another writer's homebrew may be the action that is typed.
        catch_up(context.service)
        perform(running_program(), context, words)
