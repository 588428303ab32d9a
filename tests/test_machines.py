"""What has broken on another version of Python or of a library, in tests that run on any."""

import ast

import pytest

from ledger.games import game_ids
from ledger.rulebook.rulebook import Rulebook
from ledger.store.files import decode
from tests.driver import ROOT


def bound_by(statement):
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.AnnAssign(target=target):
            return names_in(target)
        case ast.Assign(targets=targets):
            return names_in(*targets)
    return set()


def annotations_of(statement):
    match statement:
        case ast.AnnAssign(annotation=annotation):
            return [annotation]
        case ast.FunctionDef(args=args, returns=returns):
            return [*(it.annotation for it in ast.walk(args) if isinstance(it, ast.arg)), returns]
    return []


def names_in(*nodes):
    return {it.id for node in nodes if node for it in ast.walk(node) if isinstance(it, ast.Name)}


def shadowed(source):
    """From Python 3.14, an annotation is read once its class is whole, so a name in it means the
    class's own member, even one that comes later."""
    for kind in ast.walk(ast.parse(source)):
        if isinstance(kind, ast.ClassDef):
            later = set()
            for statement in reversed(kind.body):
                later |= bound_by(statement)
                for name in later & names_in(*annotations_of(statement)):
                    yield f"{kind.name}.{name}"


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("top: Annotated[int, within(rank.TOP)]\n rank: int = 0", ["A.rank"]),
        ("date: date | None = None", ["A.date"]),
        ("names: list[str]\n def list(self): ...", ["A.list"]),
        ("def first(self, of: set[int]): ...\n set = 1", ["A.set"]),
        ("Size = int\n size: Size", []),
        ("rank: int = 0\n def top(self): return rank.TOP", []),
    ],
)
def test_a_shadowed_name_is_found(body, found):
    assert list(shadowed(f"class A:\n {body}")) == found


def test_no_member_shadows_a_name_in_an_annotation():
    files = [
        it for top in ("ledger", "projections", "commands") for it in (ROOT / top).rglob("*.py")
    ]
    assert len(files) > 100
    assert [(it.name, name) for it in files for name in shadowed(it.read_bytes())] == []


@pytest.mark.parametrize("game", game_ids())
def test_every_command_has_its_fields_and_its_help(gm, game):
    gm(f"init Trial --game {game}")
    for command, decision in Rulebook.of_game(game).decisions.items():
        assert decision.model_rebuild() is not False
        assert "Usage:" in gm(f"{command} --help").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["name\n€5", "name\nZoë", "name\n€5\n"])
def test_a_very_short_file_is_read_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding), "crew.csv") == text
