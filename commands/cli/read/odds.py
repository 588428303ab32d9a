from decimal import Decimal
from fractions import Fraction
from typing import Any

from commands.cli.base import Command, Option, reading_options, writing_options
from commands.cli.context import Context
from commands.cli.render.terminal import Styled, bold, dim, paragraph, screen_width, table, width_of
from commands.cli.write.entries import Actions, decision_command, typed_fields
from ledger.dice.rolling import ROLL_FIELDS
from ledger.rulebook.rulebook import ACTION
from ledger.rules.decision import Decision, specs
from ledger.text.names import counted
from projections.odds.chances import Chance, Odds, odds
from projections.odds.prospects import Prospects
from projections.view import View

_BAR = 30
# More amounts than this are charted in ranges.
_ROWS = 20


class OddsOf(Actions):
    def make(self, kind: type[Decision]) -> Command:
        reading = [it for it in reading_options() if it.name not in specs(kind)]
        # Taken and ignored, so that a line needs only its first word changed.
        ignored = [
            Option(it.opts, is_flag=it.is_flag, hidden=True, expose_value=False)
            for it in writing_options(before=False, settles=False)
            if isinstance(it, Option)
        ]

        def run(context: Context, /, **params: Any) -> None:
            view = View(
                context.ledger, **{it.name: params.pop(it.name) for it in reading if it.name}
            )
            found = odds(view, kind.command, typed_fields(params))
            action = kind.command.removeprefix(ACTION)
            context.answer(lambda: _data(action, found), lambda: _lines(action, found))

        made = decision_command(kind, run, [*reading, *ignored], prefix="odds")
        for param in made.params:
            if isinstance(param, Option) and param.name in ROLL_FIELDS:
                param.hidden = True
        return made


show_odds = OddsOf(
    "odds",
    help="Show an action's exact chances, before rolling. It takes the options of `do`.\n\n"
    "For a project it adds the expected number of actions, and the chance of finishing this "
    "period. Nothing is rolled or written.",
    subcommand_metavar="ACTION [ARGS]...",
)


def _exact(number: Fraction | None) -> dict[str, Any] | None:
    if number is None:
        return None
    # Through Decimal, as `str` refuses an int of thousands of digits.
    fraction = f"{Decimal(number.numerator)}/{Decimal(number.denominator)}"
    return {"fraction": fraction, "value": float(number)}


def _data(action: str, found: Odds) -> dict[str, Any]:
    def rows(chances: list[Chance]) -> list[dict[str, Any]]:
        return [{"band": it.band, "label": it.label, **(_exact(it.chance) or {})} for it in chances]

    project = found.project and {
        name: _exact(it) if isinstance(it, Fraction) else it
        for name, it in vars(found.project).items()
    }
    chances = {"bands": rows(found.bands), "amounts": rows(found.amounts), "project": project}
    return {"action": action, **vars(found), **chances}


def _tenths(number: Fraction) -> str:
    whole, tenth = divmod(int(number * 10 + Fraction(1, 2)), 10)
    return f"{Decimal(whole):,}.{tenth}"


def percent(chance: Fraction) -> str:
    """Only the impossible shows as 0%, and only the certain as 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    shown = f"{_tenths(chance * 100)}%"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)


def _lines(action: str, found: Odds) -> list[str]:
    if found.pool is None:
        return paragraph(
            f"`do {action}` calls for no roll here. With --dry-run it shows what it would do."
        )
    lines = [*paragraph(bold(f"Odds for {action}: {found.pool}")), *_chart(found)]
    for note in found.notes:
        lines += paragraph(dim(note), 2)
    if found.project:
        lines += _project_lines(found.project)
    for assumption in found.assumed:
        lines += paragraph(Styled(f"Assumed: {assumption}", fg="yellow"), hang=2)
    return lines


def _chart(found: Odds) -> list[str]:
    chances = [(it.label, it.chance) for it in found.bands] or _in_ranges(found.amounts)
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


def _in_ranges(amounts: list[Chance]) -> list[tuple[str, Fraction]]:
    size = -(-len(amounts) // _ROWS)
    runs = [amounts[at : at + size] for at in range(0, len(amounts), size)]
    return [
        (
            " to ".join(dict.fromkeys([run[0].label, run[-1].label])),
            sum((it.chance for it in run), Fraction()),
        )
        for run in runs
    ]


def _project_lines(it: Prospects) -> list[str]:
    missing = "too far off to work out exactly"
    if it.expected_actions is None:
        expected = "it may never be finished this way" if it.complete else missing
    else:
        cleared = ", if each block is cleared" * it.can_block
        cleared += ", until it is done or ready" * it.can_wait
        expected = f"{_tenths(it.expected_actions)} on average{cleared}"
    rows = [("Actions to finish", expected)]
    if it.left is not None:
        budget = f", with {it.who}'s {counted(it.left, it.unit[:-1])} left"
        chance = missing if it.this_period is None else percent(it.this_period) + budget
        rows.append(("Done this period", chance))
    if it.this_period_if_unblocked and it.this_period_if_unblocked != it.this_period:
        rows.append(
            ("", f"{percent(it.this_period_if_unblocked)} if each block is cleared at once")
        )
    if it.this_period_or_ready is not None:
        rows.append(("Done or ready", percent(it.this_period_or_ready)))
    return [
        *paragraph(bold(f"{it.name}: {it.progress:,} of {it.target:,}")),
        *table(rows, indent=2),
        *paragraph(dim("That is this action over and over, with its costs met and no help."), 2),
    ]
