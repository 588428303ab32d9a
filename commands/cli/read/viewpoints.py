"""The options that every read and export takes."""

from collections.abc import Callable
from functools import wraps

import click

from commands.cli.base import SectionedOption, with_params
from commands.cli.context import Context


def reading_options() -> list[click.Parameter]:
    """Named as the keywords of `Service.view`."""
    section = "Reading"
    point = "After entry N, or at the end of session:3 or period:2."
    player = "What that player sees."
    return [
        SectionedOption(["--at"], metavar="POINT", help=point, section=section),
        SectionedOption(
            ["--as-recorded"], is_flag=True, help="What the books said then.", section=section
        ),
        SectionedOption(["--public"], is_flag=True, help="Leave out secrets.", section=section),
        SectionedOption(["--as", "as_player"], metavar="PLAYER", help=player, section=section),
    ]


def reads(run: Callable[..., None]) -> Callable[..., None]:
    """Gives a command these options, gathered into its second argument."""
    options = reading_options()

    @wraps(run)
    def gathered(context: Context, /, **own: object) -> None:
        viewpoint = {it.name: own.pop(it.name) for it in options if it.name}
        run(context, viewpoint, **own)

    with_params(options)(gathered)
    return gathered
