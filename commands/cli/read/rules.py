import os
from typing import Any

import click

from commands.cli.base import WORD, Writing, command, reading_options, reads, writing_options
from commands.cli.context import Context
from commands.cli.paths import only_match
from commands.cli.render.terminal import bold, dim, paragraph, safe, table
from commands.cli.write.entries import Family, decision_command
from commands.cli.write.recording import record
from ledger.rulebook.setup import AddRules
from ledger.text.names import match, slug
from projections.view import View


@click.group("rules", cls=Family, invoke_without_command=True, params=reading_options())
@click.pass_context
def rules(ctx: click.Context, /, at: str | None, **reading: Any) -> None:
    """Show this campaign's house rules and homebrew, or change them."""
    if ctx.invoked_subcommand:
        return
    context: Context = ctx.obj
    view = View(context.ledger, at, **reading)
    switches = [
        {
            "key": it.key,
            "value": view.rules.setting(view.campaign, it.key) or None,
            "values": it.values,
            "help": it.help,
        }
        for it in view.rules.game.house_rules
    ]
    homebrew = [
        {
            "name": name,
            "actions": {key: it.help.split("\n")[0] for key, it in pack.actions.items()},
            "stats": list(pack.stats),
            "tables": list(pack.tables),
        }
        for name, pack in view.rules.homebrew.items()
    ]
    context.answer(
        lambda: {"game": view.campaign.settings.game, "rules": switches, "homebrew": homebrew},
        lambda: [
            *paragraph(bold(view.rules.game.title)),
            *_switch_lines(switches),
            *(line for pack in homebrew for line in _homebrew_lines(pack)),
            *paragraph(dim("`downtime rules add FILE.toml` adds actions of your own.")),
        ],
    )


def _switch_lines(switches: list[dict[str, Any]]) -> list[str]:
    rows = [
        (bold(f"{it['key']}={it['value'] or ''}"), f"{it['help']} ({' | '.join(it['values'])})")
        for it in switches
    ]
    hint = "Change one with `downtime rules set KEY=VALUE`." if rows else "It has no switches."
    return [*table(rows, indent=2), *paragraph(dim(hint))]


def _homebrew_lines(pack: dict[str, Any]) -> list[str]:
    rows = [(f"do {name}", line) for name, line in pack["actions"].items()]
    rows += [(dim(kind), ", ".join(pack[kind])) for kind in ("stats", "tables") if pack[kind]]
    return ["", *paragraph(bold(f"Homebrew: {pack['name']}")), *table(rows, indent=2)]


def _add(context: Context, /, file: str, **params: Any) -> None:
    beside_the_script = context.folder / file
    path = beside_the_script if os.path.exists(beside_the_script) else only_match(file)
    record(context, AddRules.command, {"file": str(path)}, Writing(context, params))


@command("show", "rules show house-rules > house-rules.toml")
@click.argument("name", type=WORD)
@reads
def _show(context: Context, view: View, name: str) -> None:
    """Print a homebrew file as it was added, to read or to edit."""
    sources = view.rules.sources
    wanted = slug(name.removesuffix(".toml"))
    found = match(wanted, ((it, it) for it in sources), "homebrew", "`downtime rules` lists it.")
    context.answer(
        lambda: {"name": found, "toml": sources[found]},
        lambda: map(safe, sources[found].removesuffix("\n").split("\n")),
    )


rules.add_command(decision_command(AddRules, _add, writing_options()))
rules.add_command(_show)
