"""A preview holds no lock and writes nothing, on either store."""

from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from ledger.integrity.verify import verify
from ledger.ledger import Ledger


def names(ledger):
    return [it.name for it in ledger.campaign.roster()]


@contextmanager
def no_writing(home):
    with Ledger.open(home.location) as ledger:
        kind = type(ledger.store)
    with patch.object(kind, "locked") as locked, patch.object(kind, "append_rows") as append:
        yield
    assert not locked.called
    assert not append.called


def test_previews_take_no_lock(gm, home):
    Path("crew.csv").write_text("name,xp\nZed,3\n")
    script = "character add Zed\nset Zed xp=3\namend 5 xp=4\nwhy Zed xp\nundo\nlog\nverify"
    with no_writing(home):
        assert "That would be 1 entry" in gm("import roster crew.csv").text
        assert "4 entries would be written" in gm("run - --dry-run", stdin=script).text


@pytest.mark.parametrize(
    ("importer", "text"),
    [
        ("roster", "name,xp\nZed,3\nYan,1.5"),
        ("roster", "name\nZed\nzed"),
        ("actions", "action,who\nfly,Mara"),
    ],
)
def test_a_faulty_file_is_refused_without_the_lock(gm, home, importer, text):
    Path("crew.csv").write_text(text)
    with no_writing(home):
        assert "1 bad row" in gm.fails(f"import {importer} crew.csv --yes", 2)


def test_a_rehearsal_and_another_writer_do_not_see_each_other(gm, home):
    with Ledger.open(home.location) as ledger:
        before = names(ledger)
        with ledger.rehearsal():
            ledger.decide("character add", {"name": "Zed"}, {"key": "ours"})
            # Enough for the other writer to save a snapshot and the index.
            gm.play("character add Yan --key theirs\n" + "note Hello\n" * 110)
            for _ in range(120):
                ledger.decide("adjust", {"who": "Zed", "stats": "xp=1"})
            assert (ledger.keyed("ours").number, ledger.keyed("theirs")) == (4, None)
            assert names(ledger) == [*before, "Zed"]
            assert ledger.history.recorded(120).character("c4").stat("xp") == 116
            assert verify(ledger.history).entries == 124
        assert (ledger.history.head, names(ledger), ledger.keyed("ours")) == (3, before, None)
        assert ledger.decide("note", {"text": "Hello"}).number == 115
        assert names(ledger) == [*before, "Yan"]
    assert "Sound" in gm("verify").text


def test_a_long_rehearsal_keeps_its_caches_to_itself(gm, home):
    with no_writing(home), Ledger.open(home.location) as ledger:
        with ledger.rehearsal():
            ledger.decide("character add", {"name": "Zed"})
            for _ in range(1000):
                ledger.decide("adjust", {"who": "Zed", "stats": "xp=1"})
            assert ledger.history.snapshots.numbers() == [1000]
            ledger.undo()
            assert ledger.campaign.character("c4").stat("xp") == 999
            assert ledger.history.tagged("c4")[:2] == [4, 5]
        assert (ledger.history.snapshots.numbers(), ledger.history.index.position()) == ([], 0)


def test_a_rehearsal_within_a_write_takes_back_only_its_own(gm, home):
    with Ledger.open(home.location) as ledger, ledger.writing():
        ledger.decide("character add", {"name": "Yan"})
        with ledger.rehearsal():
            ledger.decide("character add", {"name": "Zed"})
            assert names(ledger)[-2:] == ["Yan", "Zed"]
        ledger.decide("character add", {"name": "Abe"})
    assert {"Yan", "Zed", "Abe"} & {it["name"] for it in gm.json("sheet")} == {"Yan", "Abe"}
    assert "Sound" in gm("verify").text
