"""A view does not change under its holder."""

from contextlib import suppress

import pytest

from ledger import Ledger
from ledger.errors import StoreError
from projections import View, sheet
from projections.history.log import log

WOUND = "adjust", {"who": "Mara", "stats": {"wounds": 1}}


@pytest.fixture
def ledger(gm):
    with Ledger.create("quay.campaign", "Quay", "r10") as ledger:
        ledger.decide("character add", {"name": "Mara", "stats": {"wounds": 3}})
        yield ledger


@pytest.mark.parametrize("read_first", [False, True])
@pytest.mark.parametrize("public", [False, True])
def test_it_answers_as_of_its_making(ledger, public, read_first):
    view = View(ledger, public=public)
    if read_first:
        sheet(view, "Mara")
    for _ in range(2):
        ledger.decide(*WOUND)
        assert sheet(view, "Mara").stats["wounds"] == 3
        assert [it.entry for it in log(view)] == [1, 2]
    assert sheet(View(ledger), "Mara").stats["wounds"] == 5


def test_a_later_reveal_shows_it_nothing(ledger):
    ledger.decide("note", {"text": "Poison"}, {"secret": True})
    view = View(ledger, public=True)
    ledger.decide("reveal", {"entry": 3})
    assert [it.summary for it in log(view)][2:] == ["(secret)"]


def test_another_writer_does_not_move_it(ledger):
    view = View(ledger)
    with Ledger.open("quay.campaign") as other:
        other.decide(*WOUND)
    assert [sheet(it, "Mara").stats["wounds"] for it in (View(ledger), view)] == [4, 3]


def test_a_rollback_spoils_only_the_views_of_what_was_rolled_back(ledger):
    before = View(ledger)
    with suppress(KeyError), ledger.writing():
        ledger.decide(*WOUND)
        within = View(ledger)
        raise KeyError
    assert sheet(before, "Mara").stats["wounds"] == 3
    with pytest.raises(StoreError, match="rolled back"):
        sheet(within, "Mara")
