from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commands.cli.base import (
    FILE,
    WORD,
    Command,
    Group,
    Writing,
    each_file,
    everywhere,
    with_params,
    writing_options,
)
from commands.cli.context import Context
from ledger.errors import BadInput

if TYPE_CHECKING:
    from ledger.imports.grid import Reading
    from ledger.imports.running import Import, Importer

_MARKS = {"point": ".", "comma": ","}


@click.group("import", cls=Group, params=everywhere())
def imports() -> None:
    """Bring in a roster, a sheet of actions, or pilots.

    Each shows what it would do, and asks. Without a terminal it only shows, unless --yes is given.
    An import is written whole or not at all, and one `undo` takes it back.
    """


def _importer(name: str, example: str, late: bool = False) -> Callable[[Any], click.Command]:
    shared = writing_options(before=late, settles=late)
    for option in shared:
        if isinstance(option, click.Option) and option.name == "yes":
            option.help = "Import without asking."
    voided = click.Option(
        ["--voided"], is_flag=True, help="Bring back what was imported before, and then voided."
    )
    make = imports.command(name, cls=Command, example=f"import {name} {example}")
    return lambda run: make(click.pass_obj(with_params([voided, *shared])(run)))


def _table_options() -> list[click.Parameter]:
    return [
        click.Argument(["file"], type=FILE),
        click.Option(
            ["--map", "renames"],
            metavar="HEADING=COLUMN",
            multiple=True,
            help="Read the file's HEADING as COLUMN. Repeat it for each.",
        ),
        click.Option(["--ignore"], metavar="HEADING", multiple=True, help="Leave a column out."),
        click.Option(["--sheet"], metavar="NAME", help="The sheet, in a workbook of several."),
        click.Option(
            ["--decimal"],
            type=click.Choice(list(_MARKS), case_sensitive=False),
            help="The file's decimal mark, if 1.200 could be read two ways.",
        ),
    ]


def _reading(params: dict[str, Any]) -> "Reading":
    from ledger.imports.grid import Reading

    decimal = _MARKS.get(params["decimal"])
    return Reading(params["sheet"], params["renames"], params["ignore"], decimal)


@_importer("roster", "crew.xlsx")
@with_params(_table_options())
@click.option("--note", metavar="HEADING", multiple=True, help="Keep a column as text.")
def roster(
    context: Context, /, file: str, note: tuple[str, ...], voided: bool, **params: Any
) -> None:
    """Add or update characters from a csv, tsv, xlsx or ods file.

    It has a row for each character, with the columns name, player, and one for each stat. A column
    of text becomes notes, and an empty cell changes nothing. Importing again records what differs.
    """
    from ledger.imports.roster import Roster

    importer = Roster(context.ledger, Path(file), _reading(params), notes=note, voided=voided)
    _carry_out(context, importer, Writing(context, params))


@_importer("actions", 'signup.csv --map "Your character=who"', late=True)
@with_params(_table_options())
@click.option(
    "--repeats",
    type=click.Choice(["skip", "new"]),
    help="What to do with rows like those of an earlier period.",
)
def actions(context: Context, /, file: str, repeats: Any, voided: bool, **params: Any) -> None:
    """Take a sheet of actions from a csv, tsv, xlsx or ods file.

    It has a row for each action, with the columns action, who, and one for each option that
    `downtime do ACTION --help` lists. A row may have its own why, by, override and secret.
    Importing the grown file again adds only the new rows.
    """
    from ledger.imports.actions import Actions

    importer = Actions(context.ledger, Path(file), _reading(params), repeats=repeats, voided=voided)
    _carry_out(context, importer, Writing(context, params), may_be_late=True)


@_importer("compcon", "kestrel.json magpie.json")
@click.argument("files", type=WORD, nargs=-1, required=True, metavar="FILE...", callback=each_file)
def compcon(context: Context, /, files: tuple[str, ...], voided: bool, **params: Any) -> None:
    """Add or update Lancer pilots from COMP/CON's exports.

    Each is named by callsign, and comes with triggers, unused reserves, projects and organizations.
    Importing a pilot again adds only what is new.
    """
    from ledger.imports.compcon import CompCon

    _carry_out(
        context, CompCon(context.ledger, map(Path, files), voided=voided), Writing(context, params)
    )


def _carry_out(
    context: Context, importer: "Importer", writing: Writing, may_be_late: bool = False
) -> None:
    from commands.cli.render.import_report import problems_json
    from commands.cli.render.receipts import print_receipt
    from commands.cli.write.recording import HangsOnARoll
    from ledger.imports.batch import Late, Unrolled
    from ledger.imports.problems import BadRows
    from ledger.imports.running import Import

    if context.held is not None and (writing.dry_run or not writing.yes):
        raise BadInput("A script cannot be asked about an import.", "Add --yes to the line.")
    if writing.before is not None and not may_be_late:
        raise BadInput("Only actions can be imported before an entry.", "Leave out --before.")
    if writing.before is None and (writing.keep or writing.drop) and not context.defaults:
        raise BadInput("--keep and --drop settle a correction's conflicts.", "Add --before N.")
    late = None if writing.before is None else Late(writing.before, writing.keep, writing.drop)
    context.ledger.refresh()
    if repeat := context.ledger.repeat(writing.stamp):
        return print_receipt(context, repeat)
    try:
        return _show_and_ask(
            context, Import(context.ledger, importer, writing.stamp, late), writing
        )
    except Unrolled:
        raise HangsOnARoll from None
    except BadRows as error:
        if context.held is None:
            context.answer(problems_json(error), list)
        raise


def _show_and_ask(context: Context, job: "Import", writing: Writing) -> None:
    from commands.cli.render.import_report import print_import
    from ledger.imports.running import Overtaken

    if writing.yes and not writing.dry_run:
        return print_import(context, job.apply())
    while True:
        result = job.preview()
        seen = context.ledger.history.head
        asks = context.interactive and not writing.dry_run and bool(result.batch.steps)
        print_import(context, result, footer=not asks)
        if not asks:
            return None
        if not click.confirm("Import this?"):
            return context.show(["Nothing was written."])
        # Nobody waits on the lock while a question is open, so history may have moved.
        try:
            applied = job.apply(head=seen)
        except Overtaken:
            context.warn("Someone else has written meanwhile. This is how it stands now.")
        else:
            return print_import(context, applied, seen=result)
