"""Requests move with a campaign, from one store to another."""

from commands.service import Actor, Service, as_json
from ledger import Ledger


def test_requests_go_into_each_store_and_out_again(vacant):
    jo = Actor("Jo")
    with Service(Ledger.create("first.db", "Quay", "lancer"), jo) as first:
        first.record("character add", {"name": "Mara", "player": "Sam"})
        for text in ("Rests", "Reads"):
            first.request("note", {"who": "Mara", "text": text}, {"by": "Sam", "key": text})
        first.approve(1)
        before = as_json(first.requests(all=True))
        first.export("quay.jsonl")
    Service.restore("quay.jsonl", vacant.location, actor=jo)
    with Service.open(vacant.location, jo) as moved:
        assert as_json(moved.requests(all=True)) == before
        moved.backup("last.db")
    with Service.open("last.db", jo) as last:
        assert as_json(last.requests(all=True)) == before
        assert [it.request for it in last.requests()] == [2]
