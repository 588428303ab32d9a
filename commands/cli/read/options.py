from collections import defaultdict

import click

from commands.cli.base import WORD, command
from commands.cli.context import Context
from commands.cli.read.viewpoints import reads
from commands.cli.render.narration import choice_lines
from commands.cli.terminal import bold, dim, paragraph, safe
from commands.service.models.odds import MOST_VALUES, Opening, Options, Prospect
from commands.service.views import Viewpoint
from ledger.text.names import counted, listing


@command("options", "options Mara --as Sam")
@click.argument("who", type=WORD)
@reads
def show_options(context: Context, viewpoint: Viewpoint, who: str) -> None:
    """What a character can do now, at what cost, and why not the rest.

    Each action is tried against the rules, and nothing is rolled or written. Type its line
    with the words in capitals filled in. The GM's own actions are left out.
    """
    found = context.service.options(who, **viewpoint)
    context.answer(found, lambda: _lines(found))


def _lines(found: Options) -> list[str]:
    left = "no downtime to spend"
    if found.left is not None:
        left = f"{counted(found.left, found.unit[:-1])} left"
    refused = defaultdict(list)
    for action in found.actions:
        if not action.available:
            refused[action.reason].append(action.action)
    sections = {
        "Waiting for an answer": [line for it in found.choices for line in choice_lines(it, 2)],
        "Can do": [line for it in found.actions if it.available for line in _action(it)],
        "Projects": [line for it in found.projects for line in paragraph(_project(it), 2, 2)],
        "Not now": [
            line
            for reason, names in refused.items()
            for line in paragraph(f"{', '.join(names)}: {reason}", 2, 2)
        ],
    }
    lines = paragraph(bold(f"{found.who} · {left}"))
    for heading, body in sections.items():
        lines += ["", *paragraph(bold(heading)), *body] if body else []
    if not found.actions:
        lines += paragraph("This game has no actions yet. `downtime rules add` brings some in.")
    return lines + [line for it in found.notes for line in ("", *paragraph(dim(it)))]


def _action(found: Prospect) -> list[str]:
    cost = ", ".join(it.text for it in found.cost) or "nothing now"
    # The line is never wrapped, so that it can be copied.
    lines = [
        *paragraph(f"{found.action} ({cost}): {found.help}", 2, 4),
        safe(f"    downtime {found.line}"),
    ]
    for blank in found.blanks:
        if blank.values:
            more = ", …" * (len(blank.values) > MOST_VALUES)
            values = ", ".join(blank.values[:MOST_VALUES]) + more
            lines += paragraph(dim(f"{blank.placeholder}: {values}"), 6, 2)
    if asked := [f"the {it.field.rstrip('_')}" for it in found.blanks if it.gm]:
        lines += paragraph(dim(f"The GM gives {listing(asked)}."), 6, 2)
    return lines


def _project(project: Opening) -> str:
    words = [
        f"{project.name} {'?' if project.progress is None else project.progress}/{project.target}"
    ]
    words += [project.status] * (project.status != "open") + ["secret"] * project.secret
    return " · ".join(words + [f"do {action}" for action in project.actions])
