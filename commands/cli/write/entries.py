"""Commands that are made from the ledger's decisions: their options, help and dispatch."""

import inspect
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import click

from commands.cli.base import (
    WORD,
    Command,
    Group,
    Option,
    Writing,
    everywhere,
    first_paragraph,
    writing_options,
)
from commands.cli.context import Context
from commands.cli.menu import COMMANDS
from commands.cli.write.recording import record
from ledger.engine.decision import ACTION, Decision, specs
from ledger.engine.fields import FieldSpec, takes_the_rest
from ledger.errors import BadInput, DowntimeError
from ledger.games import game_ids
from ledger.rulebook.rulebook import Rulebook
from ledger.text.names import NoMatch, listing, match_word, nearest, slug

_METAVARS = {"character": "WHO", "stat": "STAT", "holding": "THING"}
_NAME_WORDS = 5
# The one action that every game has.
# How many actions are looked through for an example.
_EXAMPLES = 20
_OTHER = "other"
_ROLL = re.compile(r" --(dice|total|result|choose) (\"[^\"]*\"|\S+)")


def decision_params(kind: type[Decision]) -> list[click.Parameter]:
    """Every value reaches the ledger as typed; it is the one to read and check it."""
    return [
        _argument(it, takes_the_rest(kind, it)) if it.positional else _option(it)
        for it in specs(kind).values()
    ]


def typed_fields(params: dict[str, Any]) -> dict[str, Any]:
    return {
        name: it for name, it in params.items() if it is not None and it is not False and it != ()
    }


def _argument(spec: FieldSpec, is_text: bool) -> click.Argument:
    many, label = spec.shape == "pairs", spec.label.upper()
    name = {"STATS": "STAT=N", "SETTINGS": "KEY=VALUE"}.get(label, label) if many else label
    return click.Argument(
        [spec.name],
        type=WORD,
        nargs=-1 if many or is_text else 1,
        callback=(lambda _, __, words: " ".join(words) if words else None) if is_text else None,
        required=spec.required,
        metavar=(name if spec.required else f"[{name}]") + "..." * many,
    )


def _option(spec: FieldSpec) -> Option:
    names, text = [f"--{spec.label}", spec.name], spec.help
    if spec.shape == "flag":
        return Option(names, is_flag=True, help=text)
    if spec.choices:
        text += f" {'Any' if spec.shape == 'list' else 'One'} of: {', '.join(spec.choices)}."
    if spec.default not in (None, (), {}, ""):
        default = ",".join(spec.default) if spec.shape == "list" else spec.default
        text += f" [default: {default}]"
    kind = spec.ref.kind if spec.ref else ""
    metavar = "N" if spec.numeric else _METAVARS.get(kind, kind.upper() or "TEXT")
    metavar = "WORD" if spec.choices else "KEY=N" if spec.shape == "pairs" else metavar
    return Option(
        names,
        metavar=metavar + ",..." * (spec.shape == "list"),
        multiple=spec.shape != "value",
        # A list may be given with commas, or by repeating its option.
        callback=(lambda _, __, it: ",".join(it) if it else None) if spec.shape == "list" else None,
        required=spec.required,
        help=text,
    )


def decision_command(
    kind: type[Decision], run: Callable[..., None], shared: list[click.Parameter], prefix: str = ""
) -> Command:
    """`prefix` takes the place of `do` in its example, which then goes without a roll."""
    example = f"{kind.command} {kind.example}".strip()
    if prefix:
        example = _ROLL.sub("", f"{prefix} {example.removeprefix(ACTION)}")
    made = Command(
        kind.command.split()[-1],
        callback=click.pass_obj(run),
        params=[*decision_params(kind), *shared],
        help=inspect.getdoc(kind),
        example=example,
    )
    made.fields = specs(kind)
    arguments = (it for it in made.params if isinstance(it, click.Argument))
    for argument in arguments:
        spec = specs(kind)[argument.name or ""]
        choices = f" One of: {', '.join(spec.choices)}." if spec.choices else ""
        made.arguments.append(((argument.metavar or "").strip("[]."), spec.help + choices))
    return made


@cache
def entry_command(kind: type[Decision]) -> Command:
    def run(context: Context, /, **params: Any) -> None:
        writing = Writing(context, params)
        record(context, kind.command, typed_fields(params), writing)

    return decision_command(kind, run, writing_options())


def rules_for(ctx: click.Context) -> Rulebook:
    """With no campaign to be had, the core's commands, so that their help can still be read."""
    try:
        context: Context = ctx.obj
        return context.ledger.rules
    except DowntimeError:
        return Rulebook.of_game("")


class Family(Group):
    """The decisions that share a first word."""

    def __init__(self, name: str, **kwargs: Any) -> None:
        kwargs["params"] = [*kwargs.get("params", ()), *everywhere()]
        super().__init__(name, **kwargs)

    def members(self, ctx: click.Context) -> Mapping[str, type[Decision]]:
        return rules_for(ctx).decisions.under(self.name or "")

    def make(self, kind: type[Decision]) -> Command:
        return entry_command(kind)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*dict.fromkeys([*self.members(ctx), *self.commands])]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        kind = self.members(ctx).get(cmd_name)
        return self.commands.get(cmd_name) or (self.make(kind) if kind else None)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not args[0].startswith("-") and not ctx.resilient_parsing:
            args = [self.called(ctx, args[0]), *args[1:]]
        return super().resolve_command(ctx, args)

    def called(self, ctx: click.Context, typed: str) -> str:
        what = "action" if isinstance(self, Actions) else f"`{self.name}` command"
        hint = f"`downtime {self.name} --help` lists them."
        return match_word(typed, self.list_commands(ctx), what, hint)


class Actions(Family):
    """The actions of the campaign's game, and its homebrew."""

    heading = "Actions"

    def members(self, ctx: click.Context) -> Mapping[str, type[Decision]]:
        return rules_for(ctx).actions

    def called(self, ctx: click.Context, typed: str) -> str:
        """The book's name for an action counts when no action of ours begins that way."""
        # `do o` is the game's own action, if it has one with that beginning.
        if typed.casefold() == _OTHER[0]:
            own = [it for it in self.members(ctx) if it[0] == _OTHER[0] and it != _OTHER]
            typed = own[0] if len(own) == 1 else typed
        try:
            return super().called(ctx, typed)
        except NoMatch:
            names = rules_for(ctx).game.book_names
            begun = {it: action for it, action in names.items() if it.startswith(slug(typed))}
            if not begun or not slug(typed):
                raise
        return names[match_word(typed, begun, "action")]

    def lines(self, ctx: click.Context) -> list[tuple[str, str]]:
        rules = rules_for(ctx)
        return [(it, first_paragraph(rules.help_of(f"do {it}"))) for it in rules.actions]

    def _joined(self, ctx: click.Context, args: list[str]) -> list[str]:
        """An action's name may be typed as several words, as in `do Get Creative Kestrel`."""
        rules = rules_for(ctx)
        if slug(args[0]) in rules.actions:
            return args
        for length in range(min(len(args), _NAME_WORDS), 1, -1):
            name = slug(" ".join(args[:length]))
            whole = name in rules.actions or name in rules.game.book_names
            if whole and all(it[:1].isalnum() for it in args[:length]):
                return [name, *args[length:]]
        return args

    def example(self, ctx: click.Context) -> str:
        """One that rolls, if there is one. With no actions of its own, it borrows a game's."""
        members = self.members(ctx)
        kinds = [members[name] for name in [*members][:_EXAMPLES] if name != _OTHER]
        kinds = kinds or list(Rulebook.of_game(game_ids()[-1]).actions.values())
        return self.make(next((it for it in kinds if "dice" in specs(it)), kinds[0])).example

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        asks_for_more = not ctx.resilient_parsing and not _OTHER.startswith(args[0].casefold())
        if asks_for_more and not ctx.obj.ledger.rules.actions.keys() - {_OTHER}:
            raise BadInput("This campaign has no actions.", "`downtime rules add` gives it some.")
        return super().resolve_command(ctx, self._joined(ctx, args))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        formatter.write_text(
            f"`downtime {self.name} ACTION --help` gives an action's options and an example."
            if self.members(ctx).keys() - {_OTHER}
            else "No actions here. `downtime games GAME` lists a game's; `rules add` adds your own."
        )


@cache
def _family(name: str) -> Family:
    line = next(line for section in COMMANDS.values() for it, _, line in section if it == name)
    if name == "do":
        return Actions(name, help=line, subcommand_metavar="ACTION [ARGS]...")
    return Family(name, help=line)


def find_command(ctx: click.Context, name: str) -> click.Command:
    if name in Rulebook.of_game("").decisions:
        return entry_command(rules_for(ctx).decisions[name])
    return _family(name)


def no_such_command(ctx: click.Context, typed: str, commands: list[str]) -> BadInput:
    near = nearest(typed, commands)
    rules = rules_for(ctx)
    if (action := rules.game.book_names.get(slug(typed), typed)) in rules.actions:
        near = [f"do {action}"]
    hint = f"Did you mean {listing((f'`{it}`' for it in near), 'or')}?" if near else ""
    return BadInput(f'There is no command "{typed}".', hint or "`downtime --help` lists them.")
