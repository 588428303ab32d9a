"""Stats that only their owner, or only the GM, may see."""

import shutil
import zipfile
from pathlib import Path

import pytest

from commands.service.receipts import tell
from ledger import Ledger, Refused
from ledger.campaign.secrecy import GM, PUBLIC, Viewer
from ledger.errors import DowntimeError
from projections import View
from projections.discretion import refusal_for

READS = ["sheet", "status", "factions", "log --all", "replay", "replay --as-recorded", "audit"]
READS += ["diff 1", "timeline", "schedule", "why Mara gold", "sheet --at 5", "show 5"]
READS += ["log --text 7", "log --who Mara", "sheet --at 5 --as-recorded"]


def begin(gm, game):
    gm(f"init Quay --game {game}")
    gm("character add Mara --player Sam")
    gm("character add Tov --player Alex")
    gm("character add Ines --player Jo")


@pytest.fixture
def table(gm):
    begin(gm, "r10")
    gm("adjust Mara gold=+7351 wounds=+1 --why Blackmail")
    gm("stat define gold --visible owner")
    return gm


def who_reads(gm, words, line):
    viewers = {"public": "--public"} | {it: f"--as {it}" for it in ("Sam", "Alex", "Jo")}
    return [name for name, it in viewers.items() if words in gm.attempt(f"{line} {it}").text]


@pytest.mark.parametrize("viewer", ["--public", "--as Alex"])
def test_no_view_or_export_has_it_though_it_was_written_first(table, viewer):
    seen = [table.attempt(f"{it} {viewer}{form}").text for it in READS for form in ("", " --json")]
    for name in ("out", "out.html", "out.xlsx"):
        table(f"export {name} {viewer}")
    seen += [it.read_text("utf-8") for it in (*Path("out").iterdir(), Path("out.html"))]
    with zipfile.ZipFile("out.xlsx") as book:
        seen += [book.read(it).decode() for it in book.namelist() if it.startswith("xl/")]
    shutil.rmtree("out")
    assert not [it for it in seen if "7351" in it or "7,351" in it or "Blackmail" in it]


def test_the_owner_reads_it_and_everyone_the_public_number(table):
    assert who_reads(table, "7,351", "sheet Mara") == ["Sam"]
    assert who_reads(table, "Blackmail", "why Mara wounds") == ["Sam"]
    assert table.json("why Mara wounds --public")["value"] == 1
    table("stat define gold --visible gm")
    assert who_reads(table, "7,351", "replay") == []
    table("stat define gold --visible all")
    assert "Blackmail" in table("log --public").text


def test_a_usual_stat_is_not_shown_as_0_and_its_maximum_goes_with_it(table):
    table("set Mara max-wounds=83")
    table("stat define wounds --visible owner")
    assert who_reads(table, "Wounds", "sheet Mara") == ["Sam"]
    assert who_reads(table, "83", "sheet Mara --json") == ["Sam"]


def test_setting_it_to_what_it_is_does_not_tell(table):
    table("set Mara gold=7351")
    assert who_reads(table, "7,351", "show 7") == ["Sam"]


def test_each_side_of_a_transfer_sees_only_their_own_balance(table):
    table("set Tov gold=200")
    table("transfer Mara Tov gold=11 --why Rent")
    assert who_reads(table, "Rent", "show 8") == ["Sam", "Alex"]
    assert who_reads(table, "7,340", "show 8") == ["Sam"]
    assert who_reads(table, "211", "show 8") == ["Alex"]


def test_the_party_is_every_players_and_a_faction_nobodys(table):
    table("faction add Guild")
    table("set party gold=4242")
    table("set Guild gold=9191")
    assert who_reads(table, "4,242", "replay") == ["Sam", "Alex", "Jo"]
    assert who_reads(table, "9,191", "factions") == who_reads(table, "9,191", "replay") == []


def test_it_passes_with_its_history_to_the_next_player(table):
    table("character player Mara Jo")
    table("character add Odo --player Sam")
    assert who_reads(table, "7,351", "sheet Mara --at 5") == ["Jo"]


def test_time_passing_stays_readable_but_for_that_step(table):
    table("schedule add Tithe --every 2 --do 'adjust Mara gold=-137'")
    table("advance --days 5 --why Storm")
    assert "Storm" in table("show 8 --public").text
    for line in ("show 8", "schedule", "status --json", "replay"):
        assert who_reads(table, "Tithe", line) in (["Sam"], [])
        assert set(who_reads(table, "137", line)) <= {"Sam"}
    assert who_reads(table, "137", "schedule") == ["Sam"]


def test_a_rolls_working_and_its_odds_do_not_give_it_away(gm):
    begin(gm, "lancer")
    gm("set Mara stay-cool=4")
    gm("open")
    action = "buy-time Mara Blockade --trigger stay-cool"
    gm(f"do {action} --dice 8")
    gm("stat define stay-cool --visible owner")
    assert who_reads(gm, "+ 4", "show 7") == who_reads(gm, "%", f"odds {action}") == ["Sam"]
    assert "Blockade" in gm("show 7 --public").text


def test_the_receipt_says_what_players_see(table):
    said = table("adjust Mara gold=-1 wounds=+1").text
    assert "Players see: Mara wounds 1 → 2." in said
    assert "Sam sees it all." in said
    assert table.json("adjust Mara wounds=+1")["players_see"] is None


def opened():
    return Ledger.open(next(Path().glob("*.campaign")))


def test_a_refusal_is_worded_for_its_viewer(table):
    table("stat define gold --least 0")
    with opened() as ledger:
        with pytest.raises(Refused) as refused:
            ledger.decide("adjust", {"who": "Mara", "stats": {"gold": -9000}})
        for viewer in (GM, Viewer.player("Sam")):
            assert "7,351" in refusal_for(View(ledger, viewer=viewer), refused.value).message
        for viewer in (PUBLIC, Viewer.player("Alex")):
            error = refusal_for(View(ledger, viewer=viewer), refused.value)
            assert (error.code, error.data, error.exit_status) == ("hidden", {}, 1)
            assert "351" not in error.message + error.hint


def test_a_refusal_names_no_secret(table):
    table("project add Mutiny --target 4 --seen-by Sam")
    with opened() as ledger:
        with pytest.raises(DowntimeError) as refused:
            ledger.decide("project add", {"name": "mutiny", "target": 2})
        assert (
            "Mutiny"
            in refusal_for(View(ledger, viewer=Viewer.player("Sam")), refused.value).message
        )
        assert (
            refusal_for(View(ledger, viewer=Viewer.player("Alex")), refused.value).code == "hidden"
        )


def test_a_receipt_is_worded_for_its_viewer(table):
    with opened() as ledger:
        receipt = ledger.decide("transfer", {"from_": "Mara", "to": "Tov", "thing": "gold=11"})
        told = tell(View(ledger, viewer=Viewer.player("Alex")), receipt.entry, receipt)
        assert [(it.subject, it.after) for it in told.changes] == [("Tov", 11)]
        told = tell(View(ledger, viewer=Viewer.player("Jo")), receipt.entry, receipt)
        assert (told.summary, told.changes) == ("(secret)", [])
