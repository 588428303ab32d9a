import click

from commands.cli.base import WORD, command, reads
from commands.cli.context import Context
from commands.cli.render.terminal import bold, dim, paragraph, screen_width, table, width_of
from ledger.text.names import counted
from projections.state.sheets import Sheet, party_sheet, sheet, sheets
from projections.view import View


@command("sheet", "sheet Mara --at session:3")
@click.argument("who", type=WORD, required=False)
@reads
def show_sheet(context: Context, view: View, who: str | None) -> None:
    """Show one character's sheet, or everyone's. `sheet party` has what they own together."""
    if who is not None and who.lower() != "all":
        one = sheet(view, who)
        return context.answer(one.as_json, lambda: sheet_lines(one))
    crew = sheets(view)
    shown = filter(None, [*crew, party_sheet(view)])
    return context.answer(
        lambda: [it.as_json() for it in crew],
        lambda: (
            [line for it in shown for line in ["", *sheet_lines(it)]][1:]
            or ["No characters yet. Add one with `downtime character add NAME`."]
        ),
    )


def sheet_lines(found: Sheet) -> list[str]:
    title = [found.name + (f" ({found.player})" if found.player else "")]
    title += ["retired"] if found.retired else []
    for left, unit in ((found.actions_left, "action"), (found.days_left, "day")):
        title += [] if left is None else [f"{counted(left, unit)} left"]
    room = screen_width() - 4 - max(map(width_of, found.layout), default=0)
    rows = [
        (dim(heading if at == 0 else ""), line)
        for heading, items in found.layout.items()
        for at, line in enumerate(_fill(items, room))
    ]
    body = table(rows, indent=2) if rows else paragraph(dim("Nothing on the sheet yet."), 2)
    return [*paragraph(bold(" · ".join(title))), *body]


def _fill(items: list[str], room: int) -> list[str]:
    """As many items to a line as fit whole."""
    lines: list[str] = []
    for item in items:
        if lines and width_of(f"{lines[-1]} · {item}") <= room:
            lines[-1] += f" · {item}"
        else:
            lines.append(item)
    return lines
