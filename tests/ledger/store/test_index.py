"""The saved index is never believed where it is damaged."""

import re

import pytest

from ledger.ledger import Ledger
from ledger.store.index import CORRECTIONS, key_tag
from ledger.store.index_table import IndexTable
from ledger.store.snapshots import INTERVAL
from tests.ledger.store.homes import awards, on_sqlite

KEY = key_tag("once")


@pytest.fixture(autouse=True)
def saved(gm, home):
    """Entry 4 has a key, and entry 6 voids entry 5."""
    gm("note First --key once")
    gm.play("adjust Mara xp=+1\nvoid 5 --yes\n" + awards(INTERVAL))


def tagged(home):
    with Ledger.open(home.location) as ledger:
        return ledger.history.tagged(KEY), ledger.history.tagged(CORRECTIONS)


def in_table(home, tag):
    with Ledger.open(home.location) as ledger:
        found = IndexTable(ledger.store).find([tag])
    return found and found[tag]


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM entry_index WHERE tag = ?",
        "UPDATE entry_index SET tag = '#other' WHERE tag = ?",
        "UPDATE entry_index SET entry = entry + 1024 WHERE tag = ?",
    ],
)
@pytest.mark.parametrize("tag", [KEY, CORRECTIONS, f"~{KEY}"], ids=["key", "void", "checksum"])
def test_a_damaged_row_hides_nothing(gm, home, damage, tag):
    home.sql(damage, tag)
    assert tagged(home) == ([4], [6])
    assert "The index differs" in gm.fails("verify", 1)


def test_a_writer_that_meets_damage_replaces_the_table(gm, home):
    home.sql("DELETE FROM entry_index WHERE tag = ?", KEY)
    with Ledger.open(home.location) as ledger, ledger.writing():
        assert ledger.keyed("once").number == 4
        for _ in range(INTERVAL):
            ledger.decide("note", {"text": "More"})
    assert in_table(home, KEY) == [4]
    gm("verify")


def test_a_save_does_not_pass_damage_off_as_sound(gm, home):
    home.sql("DELETE FROM entry_index WHERE tag = 'c2' AND entry = 50")
    gm.play(awards(INTERVAL))
    assert in_table(home, "c2") is None or 50 in in_table(home, "c2")


def test_a_table_without_checksums_is_read_and_then_given_them(gm, home):
    [(stream,)] = home.sql("SELECT stream FROM entry_index WHERE tag = ?", KEY)
    home.sql("UPDATE entry_index SET stream = ?, tag = '#position' WHERE tag = '~'", stream)
    home.sql("DELETE FROM entry_index WHERE stream <> ?", stream)
    assert in_table(home, KEY) == [4]
    gm("verify")
    gm.play("amend 20 xp=+5 --yes\n" + awards(INTERVAL))
    assert in_table(home, CORRECTIONS) == [6, 7 + INTERVAL]
    gm("verify")
    home.sql("DELETE FROM entry_index WHERE tag = ?", KEY)
    assert in_table(home, KEY) is None


@on_sqlite
def test_no_flipped_bit_at_the_start_of_a_tag_hides_anything(home):
    """A key that is out of order sends the search for its neighbours astray too."""
    home.sql("VACUUM")
    whole = home.path.read_bytes()
    found = re.finditer(b"campaign(?=#)(#sums)?", whole)
    places = sorted({place for it in found for place in (it.start() + 8, it.end())})
    assert len(places) > 4
    for place in places:
        for bit in range(8):
            flipped = bytearray(whole)
            flipped[place] ^= 1 << bit
            home.path.write_bytes(flipped)
            assert tagged(home) == ([4], [6]), (place, bit)
