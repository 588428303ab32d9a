"""The lists of projects, factions and threads."""

from collections.abc import Sequence

import click

from commands.cli.base import command
from commands.cli.context import Context
from commands.cli.read.viewpoints import reads
from commands.cli.terminal import Styled, bar, bold, dim, paragraph, table
from commands.service.models.state import FactionStandings, Hook, Tally
from commands.service.views import Viewpoint

_FINISHED = ("done", "abandoned")
_COLOURS = {"open": "cyan", "blocked": "yellow", "ready": "green", "done": "green"}


@command("projects", "projects --open")
@click.option("--open", "unfinished", is_flag=True, help="Leave out the finished ones.")
@reads
def show_projects(context: Context, viewpoint: Viewpoint, unfinished: bool) -> None:
    """List projects and clocks, with who contributed what."""
    found = context.service.projects(unfinished, **viewpoint)
    live_first = sorted(found, key=lambda it: it.status in _FINISHED)
    empty = "No projects. Add one with `downtime project add NAME --target N`."
    context.answer(found, lambda: tally_lines(live_first) or [empty])


def tally_lines(tallies: Sequence[Tally], indent: int = 0, brief: bool = False) -> list[str]:
    rows: list[Sequence[str]] = []
    for tally in tallies:
        about = [
            tally.status if tally.status != "open" else "",
            tally.owner and f"{tally.owner}'s own",
            tally.scope,
        ]
        about += ["secret" * tally.secret, "progress hidden" * tally.hide_progress]
        drawn = "" if tally.progress is None else bar(tally.progress, tally.target)
        count = f"{'?' if tally.progress is None else f'{tally.progress:,}'}/{tally.target:,}"
        name = dim(tally.name) if tally.status in _FINISHED else tally.name
        colour = _COLOURS.get(tally.status)
        rows.append((name, Styled(drawn, fg=colour), count, ", ".join(filter(None, about))))
        shares = ", ".join(f"{who} {share:,}" for who, share in tally.contributions.items())
        rows += [("", "", "", dim(text)) for text in (shares, tally.note) if text and not brief]
    return table(rows, right=[2], indent=indent)


@command("factions", "factions")
@reads
def show_factions(context: Context, viewpoint: Viewpoint) -> None:
    """List factions, with their numbers, standings, clocks and latest moves."""
    found = context.service.factions(**viewpoint)
    context.answer(
        found,
        lambda: (
            [line for it in found for line in _faction_lines(it)]
            or ["No factions. Add one with `downtime faction add NAME`."]
        ),
    )


def _faction_lines(faction: FactionStandings) -> list[str]:
    about = [faction.kind, faction.owner and f"run by {faction.owner}", faction.note]
    about += faction.numbers
    about += ["folded" * faction.folded, "secret" * faction.secret]
    ranked = sorted(faction.standings.items(), key=lambda it: -it[1])
    relations = ", ".join(f"{other} {value:+,}" for other, value in faction.relations.items())
    running = [
        it.model_copy(update={"owner": None}) for it in faction.clocks if it.status not in _FINISHED
    ]
    return [
        *paragraph(bold(faction.name)),
        *(paragraph(dim(", ".join(filter(None, about))), 2) if any(about) else []),
        *(paragraph(" · ".join(faction.sheet), 2) if faction.sheet else []),
        *table(((who, f"{value:+,}") for who, value in ranked), right=[1], indent=2),
        *(paragraph(f"Its standing with {relations}", 2) if relations else []),
        *tally_lines(running, indent=2, brief=True),
        *table(((dim(f"#{it.entry}"), it.text) for it in faction.moves), right=[0], indent=2),
    ]


@command("threads", "threads --open")
@click.option("--open", "unresolved", is_flag=True, help="Leave out the resolved ones.")
@reads
def show_threads(context: Context, viewpoint: Viewpoint, unresolved: bool) -> None:
    """List complications, debts and hooks."""
    found = context.service.threads(unresolved, **viewpoint)
    open_first = sorted(found, key=lambda it: it.status != "open")
    context.answer(found, lambda: thread_lines(open_first) or ["No threads."])


def thread_lines(hooks: Sequence[Hook], indent: int = 0) -> list[str]:
    rows = []
    for hook in hooks:
        due = (
            f"{'overdue since' if hook.overdue else 'due on'} day {hook.due:,}" if hook.due else ""
        )
        tags = ", ".join(
            filter(None, [due, hook.status * (hook.status != "open"), "secret" * hook.secret])
        )
        text = hook.text + (f" [{tags}]" if tags else "")
        rows.append((hook.id, dim(hook.who or ""), text if hook.status == "open" else dim(text)))
    return table(rows, indent=indent)
