import json
import os
from contextlib import suppress
from typing import Any

import click

from commands.cli.base import WORD, WriteParams, command, with_params, writing_options
from commands.cli.context import Context
from commands.cli.paths import only_match
from commands.cli.read.viewpoints import reading_options, reads
from commands.cli.terminal import bold, dim, paragraph, safe, table
from commands.cli.write.entries import Family, decision_command
from commands.cli.write.recording import record
from commands.service import games
from commands.service.models.state import HomebrewInUse, HomebrewText, Switch
from commands.service.repertoire import Repertoire
from commands.service.views import Viewpoint
from ledger.text.names import NoMatch, slug

_ADD = Repertoire.of_game()["rules add"]


@click.group("rules", cls=Family, invoke_without_command=True, params=reading_options())
@click.pass_context
def rules(ctx: click.Context, /, **viewpoint: Any) -> None:
    """Show this campaign's house rules and homebrew, or change them."""
    if ctx.invoked_subcommand:
        return
    context: Context = ctx.obj
    found = context.service.rules(**viewpoint)
    context.answer(
        found,
        lambda: [
            *paragraph(bold(found.game_title)),
            *_switch_lines(found.switches),
            *_stat_lines(found.stats),
            *(line for pack in found.homebrew for line in _homebrew_lines(pack, found.game)),
            *paragraph(dim("`downtime rules add FILE.toml` adds actions of your own.")),
        ],
    )


def _switch_lines(switches: list[Switch]) -> list[str]:
    rows = [(bold(f"{it.key}={it.value or ''}"), f"{it.help} ({it.takes})") for it in switches]
    hint = "Change one with `downtime rules set KEY=VALUE`."
    return [*table(rows, indent=2), *paragraph(dim(hint))]


def _term(setting: tuple[str, str | int]) -> str:
    name, value = setting
    said = ("yes" if value else "no") if isinstance(value, bool) else value
    return f"{name.replace('_', '-')} {said}"


def _stat_lines(stats: dict[str, dict[str, str | int]]) -> list[str]:
    rows = [
        (bold(key), " · ".join(map(_term, said.items())) or "a plain number")
        for key, said in stats.items()
    ]
    hint = dim("Change one with `downtime stat define NAME`.")
    return ["", bold("Stats"), *table(rows, indent=2), *paragraph(hint)] if rows else []


def _homebrew_lines(pack: HomebrewInUse, game: str) -> list[str]:
    rows = [(f"do {name}", line) for name, line in pack.actions.items()]
    named = {"stats": pack.stats, "tables": pack.tables}
    rows += [(dim(kind), ", ".join(names)) for kind, names in named.items() if names]
    title = f"The game's file: {pack.name}" if pack.name == game else f"Homebrew: {pack.name}"
    return ["", *paragraph(bold(title)), *table(rows, indent=2)]


def _add(context: Context, /, file: str, **params: Any) -> None:
    beside_the_script = context.folder / file
    path = beside_the_script if os.path.exists(beside_the_script) else only_match(file)
    record(context, _ADD.name, {"file": str(path)}, WriteParams(context, params))


@command("show", "rules show house-rules > house-rules.toml")
@click.argument("name", type=WORD)
@click.option("--shipped", is_flag=True, help="This release's file for that game.")
@reads
def _show(context: Context, viewpoint: Viewpoint, name: str, shipped: bool) -> None:
    """Print a homebrew file as it was added, to read or to edit.

    The name of a game that is written as a file needs no campaign. Within a campaign of that
    game, it gives the version that the campaign plays by.
    """
    found = games.shipped_file(name) if shipped else _file(context, viewpoint, name)
    context.answer(found, lambda: map(safe, found.toml.removesuffix("\n").split("\n")))


def _file(context: Context, viewpoint: Viewpoint, name: str) -> HomebrewText:
    if slug(name.removesuffix(".toml")) not in games.games_in_files():
        return context.service.homebrew(name, **viewpoint)
    if context.has_campaign:
        with suppress(NoMatch):
            return context.service.homebrew(name, **viewpoint)
    return games.shipped_file(name)


@command("upgrade", "rules upgrade --dry-run")
@with_params(writing_options())
def _upgrade(context: Context, /, **params: Any) -> None:
    """Play by this release's file for the game, from now on.

    It replaces the campaign's version, and any changes of yours that are kept under the game's
    name. Earlier entries stay as they were.
    """
    newer = games.newer_file(context.service.view().rules)
    record(context, _ADD.name, {"file": newer}, WriteParams(context, params))


@command("schema", "rules schema > homebrew.schema.json")
def _schema(context: Context) -> None:
    """Print a JSON Schema of homebrew, with which an editor completes and checks a file."""
    schema = games.homebrew_schema()
    context.answer(schema, lambda: json.dumps(schema, indent=2).split("\n"))


rules.add_command(decision_command(_ADD, _add, writing_options()))
rules.add_command(_show)
rules.add_command(_upgrade)
rules.add_command(_schema)
