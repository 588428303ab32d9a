"""docs/python.md runs, and what it promises holds. Nothing here may ever be loosened."""

import pytest

import ledger
import projections
from commands import service
from ledger import BadInput, DowntimeError, Ledger, Refused, StoreError
from projections import View, sheet, summary
from tests.driver import ROOT
from tests.test_docs import BLOCK

PAGE = (ROOT / "docs" / "python.md").read_text("utf-8")


@pytest.fixture
def books(gm):
    with Ledger.create("quay.campaign", "Tern Quay", "r10") as opened:
        opened.decide("character add", {"name": "Mara", "stats": {"wounds": 3}, "player": "Sam"})
        yield opened


def run_example(number, capsys):
    code, printed = (
        [block for language, _, block in BLOCK.findall(PAGE) if language == wanted][number]
        for wanted in ("python", "text")
    )
    exec(code, {})
    assert capsys.readouterr() == (printed, "")


def test_the_services_example_prints_what_the_page_shows(gm, capsys):
    run_example(0, capsys)
    assert [it["by"] for it in gm.json("log")[1:]] == ["Jo"] * 4


def test_the_example_prints_what_the_page_shows(gm, capsys):
    run_example(1, capsys)
    assert [it["by"] for it in gm.json("log")[5:]] == ["Sam"]


def test_a_ledger_writes_once_for_a_key_and_words_its_errors(books):
    books.decide("open", {"actions": 1})
    heal = {"who": "mara", "facility": 2, "result": "success"}
    numbers = [books.decide("do heal", heal, {"by": "Sam", "key": "m1"}).number for _ in "ab"]
    assert numbers == [4, 4]
    assert summary(View(books, public=True), 4) == "Mara heals (Basic facility): Success"
    with pytest.raises(Refused, match="no downtime actions left"):
        books.decide("do heal", heal)
    with pytest.raises(BadInput, match="no character"):
        books.decide("do heal", heal | {"who": "Mira"})


def test_the_packages_export_only_what_the_page_names():
    exported = (*ledger.__all__, *projections.__all__, *service.__all__)
    assert [it for it in exported if f"`{it}" not in PAGE] == []


def test_a_sheet_has_the_named_attributes_and_sees_other_writers(gm, books):
    gm.play("faction add Union\nstanding Mara Union 2\nopen --weeks 1")
    mara = sheet(View(books), "mar")
    assert (mara.name, mara.player, mara.actions_left, mara.days_left) == ("Mara", "Sam", 3, None)
    assert (mara.stats, mara.standings) == ({"wounds": 3, "xp": 0}, {"Union": 2})


def test_fields_and_stamps_are_spelt_as_the_page_says(gm, books):
    books.decide("do nominate", {"who": "Mara", "from_": "GM"}, {"why": "a fine speech"})
    books.decide("project add", {"name": "Refit", "target": "4", "hide_progress": True})
    books.decide("do heal", {"who": "Mara", "result": "critical"}, {"override": "a flashback"})
    assert gm.sheet("Mara")["stats"] == {"wounds": 0, "xp": 2}
    assert gm.project("Refit", "--public")["progress"] is None


def test_a_public_view_keeps_a_secret(books):
    number = books.decide("note", {"text": "The clerk spies"}, {"secret": True}).number
    assert "clerk" in summary(View(books), number)
    assert "clerk" not in summary(View(books, public=True), number)


def test_each_failure_has_its_class(books):
    attempts = {
        Refused: lambda: books.decide("do heal", {"who": "Mara", "result": "success"}),
        BadInput: lambda: books.decide("do heal", {"who": "Mara", "colour": "red"}),
        StoreError: lambda: Ledger.open("missing.campaign"),
    }
    for kind, attempt in attempts.items():
        with pytest.raises(kind) as caught:
            attempt()
        assert isinstance(caught.value, DowntimeError)
        assert caught.value.message
        assert isinstance(caught.value.hint, str)
