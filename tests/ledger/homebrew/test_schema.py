import tomllib
from pathlib import Path

import pytest
from jsonschema_rs import Draft202012Validator, meta

from ledger.homebrew.files.schema import json_schema
from ledger.homebrew.language.steps import VERBS

ROOT = Path(__file__).parents[3]
FILES = sorted([*ROOT.glob("ledger/games/*.toml"), *ROOT.glob("examples/**/*.toml")])


@pytest.fixture(scope="module")
def editor():
    meta.validate(schema := json_schema())
    return Draft202012Validator(schema)


@pytest.mark.parametrize("path", FILES, ids=lambda it: it.name)
def test_the_files_that_ship_fit_the_schema(editor, path):
    editor.validate(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ('[KEY.rest]\nhelp = "Rest."', "actions", "action"),
        ("[stats.grit]\nKEY = 3", "most", "mots"),
        ('[actions.a]\nKEY = "Rest."', "help", "summary"),
        ('[actions.a]\nhelp = "A"\neffects = [{ KEY = "Done" }]', "say", "sya"),
        ('[actions.a]\nhelp = "A"\neffects = [{ stat = "grit", KEY = 1 }]', "by", "bye"),
        ('[effects]\na = [{ then = [{ say = "A", when = { KEY = "grit" } }] }]', "stat", "stats"),
        ('[actions.a]\nhelp = "A"\nchoice = { KEY = { a = "A" } }', "picks", "pick"),
        ("[templates.a]\nKEY = { party.coin = 1 }", "cost", "costs"),
        ('[actions.a]\nlike = "b"\nKEY = 1', "limit", "limits"),
    ],
)
def test_a_misspelt_key_does_not(editor, text, right, wrong):
    assert editor.is_valid(tomllib.loads(text.replace("KEY", right)))
    assert not editor.is_valid(tomllib.loads(text.replace("KEY", wrong)))


def test_effects_and_keys_are_described():
    parts = json_schema()["$defs"]
    for verb, step in VERBS.items():
        assert " " in parts[step.__name__]["properties"][verb]["description"], verb
    assert "summary" in parts["Action"]["properties"]["summary"]["description"]
