"""URLs as people mistype them. None of these tests opens a connection."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.errors import BadInput
from ledger.store.location import URL_HINT, locate, without_passwords

GOOD = "postgresql://gm:Sword4fish@127.0.0.1/club#haul"


@pytest.fixture(autouse=True)
def no_connection(monkeypatch, driver):
    monkeypatch.setattr("psycopg.connect", lambda *_, **__: pytest.fail("It tried to connect."))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (GOOD, "postgresql://127.0.0.1/club#haul"),
        (
            " POSTGRES://gm:a%40b:c@db:5433/club#Long%20Haul\n",
            "postgresql://db:5433/club#long-haul",
        ),
        ("postgresql://[::1]:5432,b/club?password=x#Inés", "postgresql://[::1]:5432,b/club#ines"),
        ("postgresql:///club?host=/run/postgresql#haul", "postgresql:///club#haul"),
    ],
)
def test_a_url_is_shown_without_its_login_and_options(typed, shown):
    assert str(locate(typed)) == shown
    assert "gm" not in repr(locate(typed))


@pytest.mark.parametrize(
    "typed",
    [
        *(GOOD.replace("4", mark) for mark in ("@", "/", "?", "#", "%", "%zz", "%ff", "\n")),
        *(
            GOOD.replace("postgresql://", start)
            for start in (
                "postgresql:/",
                "postgresql//",
                "postgresql:",
                "postgresql;//",
                "postgresql:\\\\",
                "postgresql:///",
                "postgress://",
                "postgresql+psycopg://",
                "jdbc:postgresql://",
                "'postgresql://",
                "=postgresql://",
                "./postgresql://",
                "//",
                "",
            )
        ),
        GOOD.removesuffix("#haul"),
        GOOD.removesuffix("haul"),
        GOOD.replace("@", ""),
        GOOD.replace("@127.0.0.1", ""),
        GOOD.replace("127.0.0.1", "[::1"),
        GOOD + "x" * 300,
        "postgresql://127.0.0.1/club#haul?password=Sword4fish",
        "postgresql://127.0.0.1/club&password=Sword4fish#haul",
        "postgresql://127.0.0.1/club?password=Sword&fish#haul",
        "postgresql://127.0.0.1/club?password=Sword&fish=4#haul",
        "postgresql://127.0.0.1:5432/club?password=Sword@fish#haul",
        "postgresql://127.0.0.1/club?sslmode=require;password=Sword4fish#haul",
        "postgresql://127.0.0.1/club?pasword=Sword4fish#haul",
        "host=127.0.0.1 user=gm password=Sword4fish",
    ],
    ids=lambda typed: typed[:70],
)
def test_a_mistyped_url_is_refused_unseen(gm, typed):
    gm("init Trial --game r10")
    for words in (["status", "-c"], ["init", "New", "--game", "r10", "--json", "-c"], ["backup"]):
        said = gm.fails([*words, typed], 2)
        assert "Sword" not in said
        assert "fish" not in said
    assert os.listdir() == ["trial.campaign"]


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("postgresql://", "postgress://", "does not begin with postgresql://"),
        ("4", "@", "more than one @"),
        ("4", "/", "a /, ? or # before the @"),
        ("4", "%zz", "a % that is not the code"),
        ("4", "%ff", "a % that is not the code"),
        ("@127.0.0.1", "", "the @ and the host are missing"),
    ],
)
def test_a_bad_start_or_login_is_named(gm, right, wrong, cause):
    assert cause in gm.fails(["status", "-c", GOOD.replace(right, wrong)], 2)


@pytest.mark.parametrize(
    ("end", "cause"),
    [
        ("127.0.0.1:54x2/club#haul", "its port is not a number"),
        ("127.0.0.1:/club#haul", "its port is not a number"),
        ("127.0.0.1 /club#haul", "its host is not"),
        ("::1/club#haul", "IPv6 address goes in [ ]"),
        ("127.0.0.1/club/#haul", "database's name has a /"),
        ("127.0.0.1/cl\nub#haul", "a line break"),
        ("127.0.0.1/100%#haul", "a % that is not the code"),
        ("127.0.0.1/club&sslmode=require#haul", "options do not begin with a ?"),
        ("127.0.0.1/club#haul?sslmode=require", "options after the #"),
        ("127.0.0.1/club#haul/2", "campaign's name has a /"),
        ("127.0.0.1/club?sslmod=require#haul", "Did you mean `sslmode`?"),
        ("127.0.0.1/club?sslmode=require&pgbouncer=true#haul", "`pgbouncer` is unknown"),
        ("127.0.0.1/club?sslmode#haul", "option 1 after the ? is not one NAME=VALUE"),
        ("127.0.0.1/club?options=-c%20a=b#haul", "`options` is not one NAME=VALUE"),
    ],
)
def test_a_mistake_after_the_login_is_not_blamed_on_the_password(gm, end, cause):
    said = gm.fails(["status", "-c", f"postgresql://gm:Sword4fish@{end}"], 2)
    assert cause in said
    assert "password" not in said
    assert "Sword" not in said


def test_a_space_in_the_login_is_named(gm):
    from psycopg import pq

    if pq.version() < 180000:
        pytest.skip("an older libpq may take the space")
    said = gm.fails(["status", "-c", GOOD.replace("4", " ")], 2)
    assert "it has a space" in said
    assert "Sword" not in said


@given(st.text("@/?#:%&=[], 1x\\", max_size=5), st.text("@/?#:%&=[], 1x\\", max_size=5))
def test_no_punctuation_in_a_password_brings_it_out(before, after):
    typed = GOOD.replace("Sword4fish", f"{before}Sword{after}fish")
    try:
        shown = repr(locate(typed))
    except BadInput as error:
        shown = error.message
    for text in (shown, without_passwords(f"Got unexpected extra argument ({typed})")):
        assert "Sword" not in text
        assert "fish" not in text


@pytest.mark.parametrize(
    "words",
    [
        ["status", GOOD],
        [GOOD],
        ["run", GOOD],
        ["sheet", GOOD],
        ["init", GOOD, "--game", "r10"],
        ["export", GOOD],
        ["restore", GOOD],
        ["import", "roster", GOOD],
    ],
    ids=lambda words: words[0][:10],
)
def test_a_url_in_the_wrong_place_is_not_repeated(gm, words):
    gm("init Trial --game r10")
    assert "sword" not in gm.fails([*words, "--json"], 2).lower()
    assert os.listdir() == ["trial.campaign"]


def test_an_ordinary_message_is_left_as_it_is():
    said = 'Line 3: no player "sam@example.org" at 19:30; see https://example.org/rules.'
    assert without_passwords(said) == said
    assert without_passwords(URL_HINT) == URL_HINT
