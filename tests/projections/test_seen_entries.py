"""What a View gives is screened already, so a projection has nothing to remember to ask."""

import pytest

from ledger import Ledger
from ledger.campaign.secrecy import PUBLIC
from projections import View
from projections.visibility import SECRET, seen_progress


@pytest.fixture
def ledger(tmp_path):
    with Ledger.create(str(tmp_path / "quay.campaign"), "Quay", "r10") as made:
        made.decide("character add", {"name": "Mara", "stats": {"wounds": 3}})
        yield made


def test_no_part_of_a_secret_entry_is_given(ledger):
    ledger.decide("open", {"actions": 1})
    fields = {"who": "Mara", "facility": 2, "result": "success"}
    entry = ledger.decide("do heal", fields, {"secret": True}).entry
    whole, seen = (View(ledger, public=it).read(entry, entry.outcome) for it in (False, True))
    assert whole.events()
    assert "Mara" in whole.summary()
    assert (seen.summary(), seen.events(), seen.notes(), seen.lifted()) == (SECRET, [], [], [])


def test_a_project_says_itself_that_its_progress_is_hidden(ledger):
    ledger.decide("project add", {"name": "Mutiny", "target": 6, "hide_progress": True})
    ledger.decide("project tick", {"project": "Mutiny", "change": 2})
    view = View(ledger)
    assert seen_progress(view.find("project", "Mutiny")) == 2
    assert seen_progress(view.seen_by(PUBLIC).find("project", "Mutiny")) is None
