"""Requests, kept beside the entries on either store."""

from contextlib import suppress

import pytest

from ledger import BadInput, Ledger, Refused, StoreError
from ledger.requests.book import RequestBook
from ledger.requests.request import Asked


@pytest.fixture
def ledger(home):
    with Ledger.open(home.location) as ledger:
        with ledger.writing():
            RequestBook(ledger.store).make(Asked(by="Sam", command="note", summary="Hi", key="k"))
        yield ledger


def waiting(ledger):
    return [it.number for it in RequestBook(ledger.store).waiting()]


def approve(ledger):
    book = RequestBook(ledger.store)
    request = book.get(1)
    request.approve("GM", ledger.decide("note", {"text": "Done"}).number, None)
    book.keep(request)


def test_an_approval_is_saved_with_its_entry_or_not_at_all(gm, ledger):
    with suppress(KeyError), ledger.writing():
        approve(ledger)
        raise KeyError
    assert (waiting(ledger), gm.head()) == ([1], 3)
    with ledger.writing():
        approve(ledger)
    assert (waiting(ledger), gm.json("verify")["entries"]) == ([], 4)
    assert RequestBook(ledger.store).get(1).entry == 4
    with pytest.raises(Refused, match="has been approved"), ledger.writing():
        approve(ledger)


def test_a_rehearsal_keeps_an_approval_to_itself(ledger):
    with ledger.rehearsal():
        approve(ledger)
        assert waiting(ledger) == []
    assert waiting(ledger) == [1]


def test_a_key_is_its_authors_own(ledger):
    book = RequestBook(ledger.store)
    assert (book.keyed("sam", "k").number, book.keyed("Jo", "k")) == (1, None)
    with pytest.raises(BadInput, match="no request 2"):
        book.get(2)


def test_a_stored_topic_cannot_name_a_class(home, ledger):
    home.sql("UPDATE stored_events SET topic = 'os:system' WHERE topic = 'request-made.v1'")
    ledger.refresh()
    with pytest.raises(StoreError, match="Request 1 cannot be read"):
        waiting(ledger)
