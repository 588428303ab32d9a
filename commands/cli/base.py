"""The click classes and options that all commands are made of."""

import inspect
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from commands.cli.context import Context, author
from commands.cli.paths import at_home, matching, only_match
from ledger.errors import BadInput
from ledger.messages.media import TERMINAL

if TYPE_CHECKING:
    from click.parser import _OptionParser

    from commands.service.models.fields import FieldSpec, Stamp

# Put before an argument such as -5 while click parses, so that it is not taken for an option.
SHIELD = "\0"
_NOT_AN_OPTION = re.compile(r"-[^-a-zA-Z]|-[^=]*\s")
_MAKE_FILES = ("backup", "demo", "export", "rebuild", "restore", "salvage")
_ASK_FIRST = ("amend", "correct", "import", "merge", "void")


class Word(click.types.StringParamType):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value.removeprefix(SHIELD) if isinstance(value, str) else value


class EntryNumber(click.types.IntParamType):
    name = "entry number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        typed: Any = str(value).removeprefix(SHIELD).removeprefix("#")
        return super().convert(typed, param, ctx)


class Anchor(EntryNumber):
    name = "entry number, period:N or session:N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if str(value).strip().lower().startswith(("period", "session")):
            return value
        return super().convert(value, param, ctx)


class PathWord(Word):
    def __init__(self, expand: Callable[[str], str]) -> None:
        self.expand = expand

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return self.expand(super().convert(value, param, ctx))


WORD, ENTRY = Word(), EntryNumber()
# A path to write may start with ~. The name of a file to read may hold * and ? too.
PATH, FILE = PathWord(at_home), PathWord(only_match)


def each_file(_: click.Context, __: click.Parameter, patterns: tuple[str, ...]) -> tuple[str, ...]:
    """The callback of an argument that takes any number of files to read."""
    return tuple(path for pattern in patterns for path in matching(pattern))


class SectionedOption(click.Option):
    """`section` is its heading in the help. Shared options stand apart from a command's own."""

    def __init__(self, *args: Any, section: str = "Options", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.section = section


def _refuse_in_a_script(ctx: click.Context, _: click.Parameter, location: str | None) -> None:
    if location and isinstance(ctx.obj, Context) and ctx.obj.defaults:
        raise BadInput(
            "A script works on one campaign.",
            "Give -c to `run`, not to a line.",
            "campaign-in-a-line",
            field="campaign",
        )


def everywhere() -> list[click.Parameter]:
    # `dispatch.Everywhere` has read these already: a game's commands depend on the campaign.
    shared: dict[str, Any] = {"section": "Everywhere", "expose_value": False}
    return [
        SectionedOption(
            ["-c", "--campaign"],
            metavar="PATH_OR_URL",
            help="The campaign; else DOWNTIME_CAMPAIGN, else the one in this folder.",
            callback=_refuse_in_a_script,
            **shared,
        ),
        SectionedOption(["--json"], is_flag=True, help="Print one JSON value.", **shared),
    ]


def _first_of_each_name(params: list[click.Parameter]) -> list[click.Parameter]:
    """A command lists its own options first, so a homebrew's --as wins over the shared one."""
    taken: set[str] = set()
    kept = []
    for param in params:
        if isinstance(param, click.Option):
            if taken.intersection(param.opts):
                continue
            taken.update(param.opts)
        kept.append(param)
    return kept


class ParsedOften(click.Command):
    """Click would build its parser anew for every line, at an eighth of a script's time."""

    _parser: "_OptionParser | None" = None

    def make_parser(self, ctx: click.Context) -> "_OptionParser":
        # A line that is only being looked at is parsed on terms of its own.
        if ctx.resilient_parsing or "-h" not in ctx.help_option_names:
            return super().make_parser(ctx)
        self._parser = self._parser or super().make_parser(ctx)
        self._parser.ctx = ctx
        return self._parser


class DowntimeCommand(ParsedOften):
    def __init__(self, *args: Any, example: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.example = example
        self.params = _first_of_each_name([*self.params, *everywhere()])
        # What each argument means. Click has no place for that.
        self.arguments: list[tuple[str, str]] = []
        # For a command that is made from a decision, the field behind each parameter.
        self.fields: dict[str, FieldSpec] = {}
        self._takes_value = {
            name
            for it in self.params
            if isinstance(it, click.Option) and not it.is_flag
            for name in it.opts
        }

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        shielded = [
            SHIELD + word if _NOT_AN_OPTION.match(word) and last not in self._takes_value else word
            for last, word in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, shielded)

    def invoke(self, ctx: click.Context) -> Any:
        context: Context = ctx.obj
        if context.held is None and self._leaves_a_mark(ctx, context):
            context.has_worked = True
        return super().invoke(ctx)

    def _leaves_a_mark(self, ctx: click.Context, context: Context) -> bool:
        """Whether it does more than print. A preview does not."""
        name, given = ctx.command_path.split()[1], ctx.params
        if "dry_run" not in given:
            return name in _MAKE_FILES
        asks = name in _ASK_FIRST or given.get("before") is not None
        return not given["dry_run"] and bool(given.get("yes") or context.interactive or not asks)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": self.arguments, "Options": []}
        for param in self.params:
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
                sections.setdefault(getattr(param, "section", "Options"), []).append(record)
        if self.example:
            with formatter.section("Example"):
                formatter.write(f"  downtime {self.example}\n")
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)


def first_line(command: click.Command) -> str:
    """Its line in a list. Click's own would be cut short."""
    return first_paragraph(command.help or "")


def first_paragraph(help: str) -> str:
    return " ".join(inspect.cleandoc(TERMINAL.render(help)).partition("\n\n")[0].split())


class Group(ParsedOften, click.Group):
    heading = "Commands"

    def listed(self, ctx: click.Context) -> dict[str, click.Command]:
        found = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        return {name: it for name, it in found.items() if it}

    def example(self, ctx: click.Context) -> str:
        return next(
            it.example for it in self.listed(ctx).values() if isinstance(it, DowntimeCommand)
        )

    def lines(self, ctx: click.Context) -> list[tuple[str, str]]:
        return [(name, first_line(it)) for name, it in self.listed(ctx).items()]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if lines := self.lines(ctx):
            with formatter.section(self.heading):
                formatter.write_dl(lines)
        with formatter.section("Example"):
            formatter.write(f"  downtime {self.example(ctx)}\n")


def command(name: str, example: str) -> Callable[[Callable[..., Any]], DowntimeCommand]:
    """The function is given the Context, and then its parameters."""
    return lambda run: click.command(name, cls=DowntimeCommand, example=example)(
        click.pass_obj(run)
    )


def with_params(params: list[click.Parameter]) -> Callable[[Any], Any]:
    def add(run: Any) -> Any:
        run.__click_params__ = [*reversed(params), *getattr(run, "__click_params__", ())]
        return run

    return add


def writing_options(before: bool = True, settles: bool = True) -> list[click.Parameter]:
    def option(name: str, metavar: str | None, help: str, **more: Any) -> SectionedOption:
        shape: dict[str, Any] = {"metavar": metavar} if metavar else {"is_flag": True}
        return SectionedOption([name], help=help, section="Writing", **shape, **more)

    options: list[click.Parameter] = [
        option("--why", "TEXT", "The narration or the reason."),
        option("--by", "NAME", "The author; else DOWNTIME_USER, else the login name."),
        option("--override", "REASON", "Go ahead where a game rule refuses."),
        option("--secret", None, "For the GM only."),
        SectionedOption(
            ["--seen-by", "_seen_by"],
            metavar="PLAYER,...",
            multiple=True,
            help="Secret from all but the GM and these players.",
            section="Writing",
        ),
        option("--dry-run", None, "Show the effect, and neither write nor roll."),
        option("--key", "TEXT", "A second command with this key writes nothing."),
    ]
    if before:
        where = "Put a forgotten entry before entry N, period:2 or session:3."
        options.append(option("--before", "N", where, type=Anchor()))
    if settles:
        options += [
            option("--keep", "N", "Settle a conflict: entry N stands anyway.", multiple=True),
            option("--drop", "N", "Settle a conflict: entry N is struck out.", multiple=True),
        ]
    options.append(
        SectionedOption(
            ["-y", "--yes"], is_flag=True, help="Make a correction unasked.", section="Writing"
        )
    )
    return options


class WriteParams:
    """The options for writing, taken out of a command's parameters."""

    def __init__(self, context: Context, params: dict[str, Any]) -> None:
        from commands.service.write_options import WriteOptions

        as_typed = ("why", "by", "override", "key", "secret", "dry_run", "yes", "before")
        own = WriteOptions(
            **{name: params.pop(name) for name in as_typed if name in params},
            seen_by=_players(params.pop("_seen_by", ())),
            keep=_numbers(params.pop("keep", ())),
            drop=_numbers(params.pop("drop", ())),
        )
        self.options = options = own.falling_back_on(context.defaults) if context.defaults else own
        self.dry_run, self.yes, self.before = options.dry_run, options.yes, options.before
        self.keep, self.drop = list(options.keep), list(options.drop)

    @property
    def stamp(self) -> "Stamp":
        return self.options.stamp(author())


def _numbers(typed: tuple[str, ...]) -> tuple[int, ...]:
    words = [word for item in typed for word in item.replace(",", " ").split()]
    return tuple(ENTRY.convert(word, None, None) for word in words)


def _players(typed: tuple[str, ...]) -> tuple[str, ...]:
    names = [name.strip() for item in typed for name in item.split(",") if name.strip()]
    if typed and not names:
        raise BadInput(
            "--seen-by names no player.",
            "Give names, or --secret for the GM alone.",
            "no-players",
            field="seen_by",
        )
    return tuple(dict.fromkeys(names))
