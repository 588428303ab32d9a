from typing import Any

from commands.cli.base import DowntimeCommand, SectionedOption, writing_options
from commands.cli.context import Context
from commands.cli.read.viewpoints import reading_options
from commands.cli.terminal import Styled, bold, dim, paragraph, screen_width, table, width_of
from commands.cli.write.entries import ActionFamily, decision_command, decision_params, typed_fields
from commands.service.models.fields import ROLL_FIELDS
from commands.service.models.odds import Odds, Prospects, charted, percent, tenths
from commands.service.repertoire import CommandSpec
from ledger.text.names import counted

_BAR = 30


class OddsOf(ActionFamily):
    def make(self, spec: CommandSpec) -> DowntimeCommand:
        # An action's own option keeps its meaning, even with the name of a shared one.
        own = {word for it in decision_params(spec) for word in (it.name, *it.opts)}
        reading = [it for it in reading_options() if own.isdisjoint((it.name, *it.opts))]
        # Taken and ignored, so that a line needs only its first word changed.
        ignored = [
            SectionedOption(
                [*it.opts, f"_{it.name}"], is_flag=it.is_flag, hidden=True, expose_value=False
            )
            for it in writing_options(before=False, settles=False)
            if isinstance(it, SectionedOption)
        ]

        def run(context: Context, /, **params: Any) -> None:
            viewpoint = {it.name: params.pop(it.name) for it in reading if it.name}
            found = context.service.odds(spec.name, typed_fields(params), **viewpoint)
            context.answer(found, lambda: _lines(found))

        made = decision_command(spec, run, [*reading, *ignored], prefix="odds")
        for param in made.params:
            if isinstance(param, SectionedOption) and param.name in ROLL_FIELDS:
                param.hidden = True
        return made


show_odds = OddsOf(
    "odds",
    help="Show an action's exact chances, before rolling. It takes the options of `do`.\n\n"
    "For a project it adds the expected number of actions, and the chance of finishing this "
    "period. Nothing is rolled or written.",
    subcommand_metavar="ACTION [ARGS]...",
)


def _lines(found: Odds) -> list[str]:
    if found.pool is None:
        return paragraph(
            f"`do {found.action}` calls for no roll here. With --dry-run it shows what it would do."
        )
    lines = [*paragraph(bold(f"Odds for {found.action}: {found.pool}")), *_chart(found)]
    for note in found.notes:
        lines += paragraph(dim(note), 2)
    if found.project:
        lines += _project_lines(found.project)
    for assumption in found.assumed:
        lines += paragraph(Styled(f"Assumed: {assumption}", fg="yellow"), hang=2)
    return lines


def _chart(found: Odds) -> list[str]:
    chances = charted(found)
    room = screen_width() - max(width_of(label) for label, _ in chances) - len("      >99.9%")
    width = max(min(room, _BAR), 4)
    rows = (
        (
            label,
            percent(chance),
            Styled("█" * round(chance * width) or "▏" * bool(chance), fg="cyan"),
        )
        for label, chance in chances
    )
    return table(rows, right=[1], indent=2)


def _project_lines(project: Prospects) -> list[str]:
    missing = "too far off to work out exactly"
    if project.expected_actions is None:
        expected = "it may never be finished this way" if project.complete else missing
    else:
        cleared = ", if each block is cleared" * project.can_block
        cleared += ", until it is done or ready" * project.can_wait
        expected = f"{tenths(project.expected_actions)} on average{cleared}"
    rows = [("Actions to finish", expected)]
    if project.left is not None:
        budget = f", with {project.who}'s {counted(project.left, project.unit[:-1])} left"
        chance = missing if project.this_period is None else percent(project.this_period) + budget
        rows.append(("Done this period", chance))
    if project.this_period_if_unblocked and project.this_period_if_unblocked != project.this_period:
        rows.append(
            ("", f"{percent(project.this_period_if_unblocked)} if each block is cleared at once")
        )
    if project.this_period_or_ready is not None:
        rows.append(("Done or ready", percent(project.this_period_or_ready)))
    return [
        *paragraph(bold(f"{project.name}: {project.progress:,} of {project.target:,}")),
        *table(rows, indent=2),
        *paragraph(dim("That is this action over and over, with its costs met and no help."), 2),
    ]
