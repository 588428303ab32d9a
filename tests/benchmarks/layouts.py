"""The program, with one piece of its text layout handed to a library, to time against our own.

python -m tests.benchmarks.layouts PIECE COMMAND...
"""

import sys
from functools import cache

from commands.cli import terminal


@cache
def console():
    from rich.console import Console

    return Console(width=terminal.screen_width(), color_system=None)


def rich_wrap(text, width):
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(terminal.safe(text)).wrap(console(), width)]


def rich_table(rows, header=(), right=(), indent=0):
    if not (body := list(rows)):
        return []
    from rich.table import Table
    from rich.text import Text

    drawn = Table.grid(padding=(0, 2))
    for at in range(len(body[0])):
        drawn.add_column(justify="right" if at in right else "left")
    for row in [header, *body] if header else body:
        drawn.add_row(*(Text(terminal.safe(cell)) for cell in row))
    room = console().options.update_width(terminal.screen_width() - indent)
    lines = console().render_lines(drawn, room)
    return [(" " * indent + "".join(it.text for it in line)).rstrip() for line in lines]


def wcwidth_width(text):
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)


PIECES = {
    "own": {},
    "rich's tables": {"table": rich_table},
    "rich's wrapping": {"wrap": rich_wrap},
    "wcwidth for all text": {"width_of": wcwidth_width},
}

if __name__ == "__main__":
    # Before any command's module takes these names.
    vars(terminal).update(PIECES[sys.argv.pop(1)])
    from commands.cli.main import main

    main()
