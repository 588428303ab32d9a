"""Whatever the command line tells someone to type, it can parse."""

import ast
import re
from functools import cache

import click
import pytest

from commands.cli.main import cli
from commands.cli.menu import MODULES, WEEKLY
from commands.cli.write.scripts import split_line
from ledger.games import game_ids
from ledger.messages.media import TERMINAL
from ledger.messages.parts import command
from tests.driver import ROOT
from tests.reference import context


def stand_in(node):
    """What is written out is taken as it is. Anything else, or a number to fill in, could be 1."""
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        return {stand_in(key): stand_in(value) for key, value in pairs if key}
    if isinstance(node, ast.DictComp):
        return {"1": "1"}
    is_given = isinstance(node, ast.Constant) and node.value not in ("N", "ID")
    return node.value if is_given else "1"


@cache
def suggestions():
    """Each call of `command` with a literal name: where it is, its line, and its fields."""
    found = []
    for folder in ("ledger", "projections", "commands"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            if "ledger.messages" not in (source := path.read_text("utf-8")):
                continue
            tree = ast.parse(source)
            names = {"parts.command"} | {
                name.asname or name.name
                for node in tree.body
                if isinstance(node, ast.ImportFrom) and node.module == "ledger.messages.parts"
                for name in node.names
                if name.name == "command"
            }
            for call in ast.walk(tree):
                if not isinstance(call, ast.Call) or ast.unparse(call.func) not in names:
                    continue
                name, *arguments = map(stand_in, call.args)
                if name != "1" and all(isinstance(it, dict) for it in arguments):
                    options = {it.arg: stand_in(it.value) for it in call.keywords if it.arg}
                    line = TERMINAL.render(command(name, *arguments, **options)).strip("`")
                    found.append((path.relative_to(ROOT), line, name, dict(*arguments)))
    return found


def fault_of(line, name, arguments, game):
    """A bare name may only be pointing at a command. One with any field has to be whole."""
    ctx, found = context(game), cli
    for word in name.split():
        found = found.get_command(ctx, word) if isinstance(found, click.Group) else None
    if found is None:
        return "no such command"
    words = [it for it in split_line(line)[len(name.split()) :] if it != "--help"]
    if not words:
        return None
    # The site fills a form by these names.
    if arguments and (fields := getattr(found, "fields", None)):
        positional = [it for it, spec in fields.items() if spec.positional]
        if list(arguments) != positional[: len(arguments)]:
            return f"its arguments are {positional}"
    try:
        found.make_context(name, words, parent=ctx)
    except click.UsageError as error:
        return error.format_message()
    return None


def test_every_suggested_line_parses():
    assert len(suggestions()) > 50
    faults = []
    for path, line, name, arguments in suggestions():
        # A game's own line has to parse in that game, and the core's in at least one.
        games = [it for it in game_ids() if it in path.parts] or ["", *game_ids()]
        if all(fault_of(line, name, arguments, game) for game in games):
            faults.append(f"{path}: {line}: {fault_of(line, name, arguments, games[0])}")
    assert not faults, "\n".join(faults)


def test_every_line_that_only_the_terminal_suggests_parses():
    sources = (it.read_text("utf-8") for it in (ROOT / "commands" / "cli").rglob("*.py"))
    lines = {line for it in sources for line in re.findall(r"`downtime ([a-z][^`{]*)`", it)}
    assert len(lines) > 20
    for line in lines - {"do ACTION --help"}:
        name = re.match(r"[a-z]+( [a-z]+)*", line.replace("request do heal", "do heal"))[0]
        typed = re.sub(r"\bN\b", "1", line.removeprefix("request "))
        assert fault_of(typed, name, None, "r10") is None, line


def test_help_lists_a_week_and_help_all_the_rest(gm):
    def listed(option):
        lines = gm(option).out.partition("Options:")[2].splitlines()
        return {it.split()[0] for it in lines if it.startswith("  ") and it[2].isalpha()}

    assert listed("--help") == set(WEEKLY)
    assert len(WEEKLY) == 12
    assert "downtime --help-all" in gm("--help").out
    assert listed("--help-all") == set(MODULES)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("grant", "Several with commas, or `all`."),
        ("adjust", "STAT=N for each."),
        ("rules set", "KEY=VALUE for each."),
    ],
)
def test_help_says_once_how_a_field_is_typed(gm, line, hint):
    assert gm(f"{line} --help").text.count(hint) == 1
