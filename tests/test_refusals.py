"""Every refusal in the source says which failure it is."""

import ast

from tests.driver import ROOT

GENERAL = ("Refused", "RuleRefused", "BadInput", "StoreError", "DowntimeError", "play.require")
# Where `code` stands among the arguments.
PLACE = {"play.require": 4}


def test_every_refusal_has_a_code_of_its_own():
    sources = (
        path for top in ("ledger", "projections", "commands") for path in (ROOT / top).rglob("*.py")
    )
    refusals = [
        (f"{path.relative_to(ROOT)}:{call.lineno}", kind, call)
        for path in sources
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call)
        and (kind := ".".join(ast.unparse(call.func).split(".")[-2:])) in GENERAL
    ]
    assert len(refusals) > 400
    assert [
        where
        for where, kind, call in refusals
        if len(call.args) <= PLACE.get(kind, 2)
        and all(word.arg != "code" for word in call.keywords)
    ] == []
