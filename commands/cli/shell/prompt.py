"""The shell's line editor: its history, and what Tab offers."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.output import create_output

from commands.cli.context import Context
from commands.cli.dispatch import running_program
from commands.cli.paths import at_home
from commands.cli.shell.suggestions import Suggestion, Typing, suggest
from commands.cli.terminal import safe
from commands.cli.write.scripts import split_words
from commands.service.local_use import catch_up
from ledger.errors import DowntimeError

_TITLE = 24
_OWN = (Suggestion("help", "List the commands, or explain one."), Suggestion("exit", "Leave."))


def typed_lines(context: Context, title: str) -> Iterator[str]:
    session: PromptSession[str] = PromptSession(
        f"{safe(title)[:_TITLE].strip()}> ",
        history=PromptHistory(),
        completer=Tab(running_program(), context),
        complete_while_typing=False,
        output=create_output(sys.stdout, always_prefer_tty=True),
    )
    while True:
        try:
            yield session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


class PromptHistory(FileHistory):
    """The user's own, and not the campaign's: lines hold secrets, and its folder gets shared.
    Where the file cannot be had, history lasts for the sitting."""

    def __init__(self) -> None:
        state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
        self.path = Path(state, "downtime", "history")
        super().__init__(self.path)

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            yield from super().load_history_strings()

    def store_string(self, string: str) -> None:
        # A server's address can hold a password.
        if "://" not in string:
            with suppress(OSError):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(0o600)
                super().store_string(string)


class Tab(Completer):
    def __init__(self, program: click.Command, context: Context) -> None:
        self.program, self.context = program, context

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typing = Typing.of(document.text_before_cursor, _unquoted)
        words = typing.words[1:] if typing.words[:1] in (["downtime"], ["help"]) else typing.words
        with suppress(DowntimeError):
            catch_up(self.context.service)
        found = suggest(self.program, self.context, words, typing.begun, document.text_after_cursor)
        if found is None:
            paths = PathCompleter().get_completions(Document(at_home(typing.begun)), complete_event)
            found = [
                Suggestion(typing.begun + it.text + "/" * it.display_text.endswith("/"))
                for it in paths
            ]
        if not typing.words:
            found += [it for it in _OWN if it.word.startswith(typing.begun)]
        for word, about in found:
            space = " " * (len(found) == 1 and word[-1] not in "=/")
            yield Completion(_quoted(word) + space, -len(typing.raw), word, about)


def _unquoted(word: str) -> str:
    """As the line will be read, though this word's quote may still be open."""
    for closing in ("", '"', "'"):
        with suppress(ValueError):
            return "".join(split_words(word + closing))
    return word


def _quoted(word: str) -> str:
    if re.search(r"""[\s"'\\“]|^#""", word):
        return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'
    return word
