"""Homebrew that would be costly to read."""

import os
import sys
from unittest.mock import patch

import pytest

from ledger import limits

DOTS = "a" + ".a" * 20_000


def stats(count):
    return "[stats]\n" + "".join(f"s{it} = {{}}\n" for it in range(count))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{DOTS} = 1", "30 levels"),
        (f"[{DOTS}]", "30 levels"),
        (f"[[{DOTS}]]", "30 levels"),
        (f"a = {{ {DOTS} = 1 }}", "30 levels"),
        ("a" + " . \"=,#\".'\\'" * 5000 + " = 1", "30 levels"),
        (f'a = """x""""\nb = \'\'\'"\'\'\'\'\n{DOTS} = 1', "30 levels"),
        ("".join(f"k{it}{'.a' * 21} = 1\n" for it in range(5000)), "100,000 dots"),
    ],
    ids=["key", "table", "list", "inline", "quoted", "after strings", "many keys"],
)
def test_long_keys_never_reach_the_parser(gm, brew, text, cause):
    with patch("tomllib.loads") as parser:
        assert cause in gm.fails(brew(text), 2)
    assert not parser.called


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_text_and_comments_are_no_keys(gm, brew, quote):
    text = f"# {DOTS[:99]}\n[actions.wait]\nhelp = {quote}{DOTS[:99]}{quote}"
    assert "Actions: wait" in gm(brew(text)).text


@pytest.mark.parametrize("opening", ["[", "{a="])
def test_deep_brackets(gm, brew, opening):
    assert "30 levels" in gm.fails(brew("a = " + opening * 100_000), 2)


def test_a_table_may_have_a_thousand_keys(gm, brew):
    assert "stats: it has 1,001 keys, and the limit is 1,000" in gm.fails(brew(stats(1001)), 2)
    gm(brew(stats(1000)))
    assert gm.stat("Ada", "s999") == 0


def test_there_may_be_more_actions(gm, brew):
    text = "".join(f'[actions.a{it}]\nhelp = "Wait."\n' for it in range(1001))
    assert "994 more" in gm(brew(text)).text


def test_stored_homebrew_that_is_past_a_limit_stays_in_force(gm, brew):
    gm("note First")
    with patch.object(limits, "HOMEBREW_NAMES", 2000):
        gm(brew(stats(1001)))
    gm("adjust Ada s1000=+2")
    gm("void 4 --yes")
    assert (gm.stat("Ada", "s1000"), gm.stat("Bo", "s1000")) == (2, 0)
    assert "Sound" in gm("verify").text


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a file's name is always text.")
def test_a_file_whose_name_is_not_text(gm, brew):
    name = os.fsdecode(b"caf\xe9.toml")
    brew("[stats", name)
    assert "caf\ufffd.toml is not valid TOML" in gm.fails(["rules", "add", name], 2)
    brew(stats(1), name)
    assert "Homebrew added: caf" in gm(["rules", "add", name]).text
