"""A search by the index finds what reading every entry finds, and reads few."""

import random
import re

import pytest

from ledger.campaign.secrecy import GM, PUBLIC, Viewer
from ledger.ledger import Ledger
from ledger.store import mapper
from ledger.store.word_index import PART
from projections.history import log as logs
from projections.history.log import Filter, log
from projections.view import View
from tests.ledger.store.homes import awards

EARLY = """
    character player Mara Sam
    note "Søren's rope, 50% off" --who Odo
    note 東京の港 --why Harbour
    adjust Odo gold=+5 --why Wagse --by Jo
    project add Mutiny --target 6 --secret
    give Mara Curse --seen-by Sam
    thread add "A debt" --who Mara
    thread resolve 10
    give Odo Lamp
    faction add Guild
    standing Odo Guild 1
"""
LATE = """
    character rename Odo Otto
    amend 7 why=Wages by=Kit --yes
    amend 12 thing=Lantern --yes
    void 14 --yes
    character rename Mara Masque --secret
    note Forgotten
    undo
    project tick Mutiny 2
"""
# The first search reads each amend, with the entry whose old values it tells.
AMENDED = {7, 12}


@pytest.fixture(autouse=True)
def played(gm, home):
    gm.play(EARLY + awards(PART + 50) + LATE)


def numbers(view, **only):
    return [it.entry for it in log(view, Filter(**only))]


@pytest.mark.parametrize("viewer", [GM, PUBLIC, Viewer(name="Sam")], ids=["gm", "public", "sam"])
def test_it_finds_what_reading_everything_finds(home, viewer, monkeypatch):
    with Ledger.open(home.location) as ledger:
        views = [View(ledger, viewer=viewer), View(ledger, 14, as_recorded=True, viewer=viewer)]
        told = [it for view in (*views, View(ledger)) for it in log(view)]
        said = sorted({f"{it.summary} {it.why or ''}".strip() for it in told})
        words = sorted({word for it in said for word in re.findall(r"\w+", it)})
        seeded = random.Random(1)
        starts = [(it, seeded.randrange(len(it) - 4)) for it in said]
        asked = [{"words": it} for it in (*words, "京", "søren's otto", "%")]
        asked += [{"text": it[start : start + 7]} for it, start in starts]
        asked += [{"by": "ki"}, {"by": "j"}, {"kind": "project"}, {"kind": "thread add"}]
        asked += [{"kind": it} for it in ("voided", "undo", "secret")]
        found = [numbers(view, **only) for only in asked for view in views]
        monkeypatch.setattr(logs._Search, "_worded", lambda _: None)
        assert found == [numbers(view, **only) for only in asked for view in views]


def test_it_follows_renames_and_corrections_and_keeps_secrets(home):
    with Ledger.open(home.location) as ledger:
        assert numbers(View(ledger), words="otto rope") == [5]
        assert 7 in numbers(View(ledger), words="wages kit")
        assert 12 in numbers(View(ledger), words="lantern")
        assert 12 not in numbers(View(ledger), words="lamp")
        for secret in ("mutiny", "masque", "curse"):
            assert numbers(View(ledger), words=secret)
            assert not numbers(View(ledger, public=True), words=secret)


def entries_read(home, monkeypatch, **only):
    read, real = [], mapper.ENTRIES.to_domain_event
    with Ledger.open(home.location) as ledger, monkeypatch.context() as patch:
        view = View(ledger)
        patch.setattr(mapper.ENTRIES, "to_domain_event", lambda row: read.append(row) or real(row))
        assert numbers(view, **only) == []
    return {it.originator_version for it in read}


def test_no_match_reads_only_the_newest_entries(home, monkeypatch):
    for only in ({"words": "zz"}, {"words": "ar"}, {"text": "zz"}, {"by": "zz"}, {"kind": "zz"}):
        assert min(entries_read(home, monkeypatch, **only) - AMENDED) > PART


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM stored_snapshots",
        "UPDATE stored_snapshots SET state = substr(state, 1, 300)",
        "UPDATE stored_snapshots SET topic = 'words.v0'",
    ],
)
def test_it_is_only_a_cache(home, damage, monkeypatch):
    home.sql(f"{damage} WHERE topic = 'words.v1'")
    with Ledger.open(home.location) as ledger:
        assert numbers(View(ledger), words="rope") == [5]
        ledger.index_words()
    assert min(entries_read(home, monkeypatch, words="zz") - AMENDED) > PART


def test_one_that_was_made_of_another_history_is_passed_over(home):
    def reword(fields):
        fields["why"] = "Forged"

    home.forge(5, reword, rechain=True)
    with Ledger.open(home.location) as ledger:
        assert numbers(View(ledger), words="forged") == [5]
