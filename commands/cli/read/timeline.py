from collections.abc import Iterator, Sequence

import click

from commands.cli.base import WORD, command
from commands.cli.context import Context
from commands.cli.read.viewpoints import reads
from commands.cli.terminal import Styled, bold, dim, paragraph, screen_width, table
from commands.service.models.state import Lane, Timeline
from commands.service.views import Viewpoint


@command("timeline", "timeline --period 2")
@click.argument("who", type=WORD, required=False)
@click.option("--period", type=int, metavar="N", help="Which period. [default: the latest]")
@reads
def show_timeline(
    context: Context, viewpoint: Viewpoint, who: str | None, period: int | None
) -> None:
    """Draw who is doing what on which days of a period, or with which of its actions.

    With a day bank and no --period, it draws what each has done with all their days.
    """
    found = context.service.timeline(
        None if who and who.lower() == "all" else who, period, **viewpoint
    )
    context.answer(found, lambda: _lines(found))


def _lines(found: Timeline) -> list[str]:
    if not found.period and not found.bank:
        return ["There has been no downtime period. Start one with `downtime open`."]
    title = [f"Period {found.period}", "open" if found.open else "closed"]
    if found.bank:
        title = ["The day bank", "each character's days, in the order they were spent"]
    elif found.unit == "days":
        days = _range(found.first, found.first + found.length - 1)
        title.insert(1, f"{'day' if found.length == 1 else 'days'} {days}")
    # Granted time runs on past the period's own end.
    length = max([found.length, *(_end(found, it) + 1 - found.first for it in found.characters)])
    rows = [row for lane in found.characters for row in _rows(found, lane, length)]
    drawn = table(rows, ("", found.unit.title(), "", "Entry", ""), right=[2, 3])
    return [*paragraph(bold(" · ".join(title))), *(drawn or ["Nobody has any time in it."])]


def _end(found: Timeline, lane: Lane) -> int:
    return (lane.stretches[-1].last if lane.stretches else found.first - 1) + lane.left


def _rows(found: Timeline, lane: Lane, length: int) -> Iterator[Sequence[str]]:
    width = min(length, max(screen_width() // 5, 7))

    def row(first: int, last: int, mark: str, entry: str, what: str) -> Sequence[str]:
        start = (first - found.first) * width // length
        stop = max((last + 1 - found.first) * width // length, start + 1)
        bar = "·" * start + mark * (stop - start) + "·" * (width - stop)
        name = lane.name if first == found.first else ""
        return name, Styled(bar, fg="cyan"), _range(first, last), dim(entry), what

    for stretch in lane.stretches:
        yield row(
            stretch.first,
            stretch.last,
            "×" if stretch.lost else "█",
            f"#{stretch.entry}",
            stretch.what,
        )
    if lane.left:
        end = _end(found, lane)
        yield row(end - lane.left + 1, end, "░", "", dim("free" if found.open else "unused"))


def _range(first: int, last: int) -> str:
    return f"{first:,}" if first == last else f"{first:,}–{last:,}"
