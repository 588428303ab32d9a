"""What commands share: which campaign is in use, and where their output goes."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from commands.cli.paths import at_home
from commands.cli.streams import has_ended
from commands.cli.terminal import Styled, is_interactive, paragraph
from commands.filenames import SUFFIX
from ledger.errors import BadInput
from ledger.messages.media import TERMINAL
from ledger.messages.parts import command

if TYPE_CHECKING:
    from commands.service import Service
    from commands.service.write_options import WriteOptions

T = TypeVar("T")

# Fewer entries than this are read before a progress bar could be.
_LONG = 10_000


class Context:
    """Ours, and always called `context`. A `ctx` is click's: it holds the parsing of one command,
    appears only where we extend click, and carries ours as `ctx.obj`."""

    def __init__(self) -> None:
        self.location: str | None = None
        self.json = False
        self.answered = False
        # Whether a command had more to do than print, so that losing its output is no failure.
        self.has_worked = False
        # Inside a script: output is held until the script is stored, and nothing prompts.
        self.held: list[Any] | None = None
        # Inside a script: the options of `run`, which each of its lines falls back on.
        self.defaults: WriteOptions | None = None
        # Inside a script: its folder, where the files that its lines name are looked for first.
        self.folder = Path()
        self._service: Service | None = None

    @property
    def interactive(self) -> bool:
        return is_interactive() and self.held is None and not self.json

    @property
    def named_location(self) -> str | None:
        return at_home(self.location or os.environ.get("DOWNTIME_CAMPAIGN", "")) or None

    @property
    def has_campaign(self) -> bool:
        return bool(self._service or self.named_location or _campaigns_here())

    def locate(self) -> str:
        if self.named_location:
            return self.named_location
        found = _campaigns_here()
        if len(found) == 1:
            return found[0]
        if found:
            raise BadInput(
                f"This folder has {len(found)} campaigns: {', '.join(found)}.",
                "Say which with -c PATH, or set DOWNTIME_CAMPAIGN.",
                "several-campaigns",
                field="campaign",
                campaigns=found,
            )
        raise BadInput(
            "There is no campaign in this folder.",
            f"Start one with {command('init', {'name': 'NAME'}, game='GAME')}, "
            f"name one with -c PATH, or try {command('demo')}.",
            "no-campaign",
        )

    @property
    def service(self) -> "Service":
        if self._service is None:
            self.open(self.locate())
        assert self._service is not None
        return self._service

    def open(self, location: str) -> None:
        """Whoever holds the campaign is its GM."""
        from commands.service import Actor, Service

        self.use(Service.open(location, Actor(author())))

    def use(self, service: "Service | None") -> None:
        from commands.service.local_use import watch_progress

        self._service = service
        if service:
            watch_progress(service, self.progress)

    def close(self) -> None:
        if self._service:
            self._service.close()
        self._service = None

    def answer(self, result: object, lines: Callable[[], Iterable[str]]) -> None:
        """A command's result, in whichever form was asked for. The other is never made."""
        if not self.json:
            self.show(lines())
        elif self.held is not None:
            self.held.append(_as_json(result))
        else:
            self.answered = True
            for piece in _json_pieces(result):
                sys.stdout.write(piece)
                if has_ended(sys.stdout):
                    break
            sys.stdout.flush()

    def show(self, lines: Iterable[str]) -> None:
        if self.held is not None:
            self.held.extend(() if self.json else lines)
        elif not self.json:
            colour = False if os.environ.get("NO_COLOR") else None
            for line in lines:
                click.echo(TERMINAL.render(line), color=colour)
                if has_ended(sys.stdout):
                    break

    def warn(self, text: str) -> None:
        self.complain(Styled(f"Warning: {text}", fg="yellow"))

    def complain(self, text: str) -> None:
        colour = False if os.environ.get("NO_COLOR") else None
        lines = paragraph(text, wide=not sys.stderr.isatty())
        click.echo("\n".join(lines), err=True, color=colour)

    def progress(self, items: Iterable[T], doing: str, count: int) -> Iterable[T]:
        if count < _LONG or not sys.stderr.isatty():
            return items
        return _with_bar(items, doing, count)


def _campaigns_here() -> list[str]:
    return sorted(str(path) for path in Path().glob(f"*{SUFFIX}") if path.name[0] != ".")


def author() -> str:
    return os.environ.get("DOWNTIME_USER", "").strip() or _login()


@cache
def _login() -> str:
    import getpass

    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


def _with_bar(items: Iterable[T], doing: str, count: int) -> Iterator[T]:
    with click.progressbar(items, count, doing, file=sys.stderr, update_min_steps=500) as bar:
        yield from bar


def _as_json(value: object) -> object:
    from commands.service import as_json

    return as_json(value)


def _json_pieces(data: Any) -> Iterator[str]:
    """An iterator is written as a list, an item at a time, so that memory stays level."""
    if not isinstance(data, Iterator):
        yield json.dumps(_as_json(data)) + "\n"
        return
    opening = "["
    for item in data:
        yield opening + json.dumps(_as_json(item))
        opening = ",\n"
    yield "[]\n" if opening == "[" else "]\n"
