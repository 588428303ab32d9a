import inspect
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from commands.cli.base import WORD, Writing, command, with_params, writing_options
from commands.cli.context import SUFFIX, Context
from commands.cli.render.narration import INDENT, heading
from commands.cli.render.receipts import print_receipt
from commands.cli.render.terminal import bold, dim, paragraph, table
from ledger.errors import BadInput
from ledger.games import game_ids, load_game
from ledger.ledger import Ledger
from ledger.rulebook.rulebook import Rulebook
from ledger.text.names import match_word, slug

# File systems allow 255 bytes in a name, and a letter can take four.
_SLUG_LENGTH = 50


class _Rehearsed(Exception):
    pass


def file_for(name: str) -> str:
    return f"{slug(name)[:_SLUG_LENGTH].strip('-') or 'campaign'}{SUFFIX}"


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
        raise BadInput("A campaign's name cannot be a URL.", "Give it as `init NAME -c URL`.")
    location = new_location(context, name)
    try:
        with Ledger.founding(location) as ledger:
            context.use(ledger)
            yield ledger.store.label
            if dry_run:
                raise _Rehearsed
    except _Rehearsed:
        pass
    finally:
        context.use(None)


@command("init", 'init "Long Haul" --game GAME')
@click.argument("name", type=WORD)
@click.option("--game", metavar="GAME", help=f"One of: {', '.join(game_ids())}.")
@with_params(writing_options(before=False, settles=False))
def init(context: Context, /, name: str, game: str | None, **params: Any) -> None:
    """Start a campaign, in a new file named after it or at the path given with -c."""
    writing = Writing(context, params)
    if game is None:
        raise BadInput("Which game?", f"Add --game with one of: {', '.join(game_ids())}.")
    fields, stamp = {"name": name, "game": game}, writing.stamp.model_copy(update={"secret": False})
    if context.held is not None:
        return print_receipt(context, context.ledger.decide("init", fields, stamp))
    if stamp.key and os.path.isfile(location := context.location or file_for(name)):
        context.use(Ledger.open(location))
        if repeat := context.ledger.repeat(stamp):
            return print_receipt(context, repeat)
        context.close()
    with founding(context, name, writing.dry_run) as label:
        receipt = context.ledger.decide("init", fields, stamp)
    assert receipt.entry is not None
    summary = receipt.entry.outcome.summary
    data = {"entry": None if writing.dry_run else 1, "events": [{"type": "CampaignStarted"}]}
    after = (
        f"It would be kept in {label}. Nothing was written."
        if writing.dry_run
        else f"It is kept in {label}. Next: `downtime character add NAME`."
    )
    return context.answer(
        lambda: {**data, "summary": summary, "campaign": label},
        lambda: [*heading("(if)" if writing.dry_run else "#1", summary), *paragraph(after, INDENT)],
    )


@command("games", "games")
@click.argument("game", type=WORD, required=False)
def games(context: Context, game: str | None) -> None:
    """List the games, or with GAME its actions."""
    if game is None:
        listed = [
            {"id": it, "title": load_game(it).title, "blurb": load_game(it).blurb}
            for it in game_ids()
        ]
        rows = ((bold(it["id"]), it["title"], it["blurb"]) for it in listed)
        return context.answer(lambda: listed, lambda: table(rows))
    rules = Rulebook.of_game(match_word(game, game_ids(), "game"))
    actions = {
        name: (inspect.getdoc(it) or "").split("\n")[0] for name, it in rules.actions.items()
    }
    return context.answer(
        lambda: {"title": rules.game.title, "credit": rules.game.credit, "actions": actions},
        lambda: [
            *paragraph(bold(f"{rules.game.title}: {rules.game.blurb}")),
            *table(((f"do {name}", line) for name, line in actions.items()), indent=2),
            *paragraph(dim(rules.game.credit)),
        ],
    )
