import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from commands.cli.base import WORD, WriteParams, command, with_params, writing_options
from commands.cli.context import Context, author
from commands.cli.render.narration import INDENT, heading
from commands.cli.render.receipts import print_receipt
from commands.cli.terminal import bold, dim, paragraph, table
from commands.filenames import file_for
from commands.service import Actor, Service
from commands.service.games import describe_game, list_games
from commands.service.local_use import whereabouts
from commands.service.repertoire import game_ids
from ledger.errors import BadInput
from ledger.messages import parts


def new_location(context: Context, name: str) -> str:
    """DOWNTIME_CAMPAIGN says where a new campaign goes only if that is still to be made."""
    awaited = context.named_location
    if awaited and (context.location or not os.path.lexists(awaited)):
        return awaited
    return file_for(name)


@contextmanager
def founding(context: Context, name: str, dry_run: bool) -> Iterator[str]:
    """Gives the context a ledger that awaits its `init`, and yields where it will be."""
    if "://" in name:
        raise BadInput(
            "A campaign's name cannot be a URL.",
            f"Give it as {parts.command('init', {'name': 'NAME'}, campaign='URL')}.",
            "name-is-a-url",
        )
    location = new_location(context, name)
    try:
        with Service.founding(location, Actor(author()), dry_run=dry_run) as service:
            context.use(service)
            yield whereabouts(service)
    finally:
        context.use(None)


@command("init", 'init "Long Haul" --game GAME')
@click.argument("name", type=WORD)
@click.option("--game", metavar="GAME", help=f"One of: {', '.join(game_ids())}.")
@with_params(writing_options(before=False, settles=False))
def init(context: Context, /, name: str, game: str | None, **params: Any) -> None:
    """Start a campaign, in a new file named after it or at the path given with -c."""
    writing = WriteParams(context, params)
    if game is None:
        raise BadInput(
            "Which game?",
            f"Add --game with one of: {', '.join(game_ids())}.",
            "no-game",
            field="game",
        )
    stamp = writing.stamp
    if context.held is not None:
        return print_receipt(context, context.service.init(name, game, stamp))
    if stamp.key and os.path.isfile(location := context.location or file_for(name)):
        context.open(location)
        if repeat := context.service.repeat(stamp):
            return print_receipt(context, repeat)
        context.close()
    with founding(context, name, writing.dry_run) as label:
        report = context.service.init(name, game, stamp)
    assert report.told is not None
    summary = report.told.summary
    data = {"entry": None if writing.dry_run else 1, "events": [{"type": "CampaignStarted"}]}
    after = (
        f"It would be kept in {label}. Nothing was written."
        if writing.dry_run
        else f"It is kept in {label}. Next: `downtime character add NAME`."
    )
    return context.answer(
        {**data, "summary": summary, "campaign": label},
        lambda: [*heading("(if)" if writing.dry_run else "#1", summary), *paragraph(after, INDENT)],
    )


@command("games", "games")
@click.argument("game", type=WORD, required=False)
def games(context: Context, game: str | None) -> None:
    """List the games, or with GAME its actions."""
    if game is None:
        listed = list_games()
        rows = ((bold(it.id), it.title, it.blurb) for it in listed)
        return context.answer(listed, lambda: table(rows))
    found = describe_game(game)
    return context.answer(
        {"title": found.title, "credit": found.credit, "actions": found.actions},
        lambda: [
            *paragraph(bold(f"{found.title}: {found.blurb}")),
            *table(((f"do {name}", line) for name, line in found.actions.items()), indent=2),
            *paragraph(dim(found.credit)),
        ],
    )
