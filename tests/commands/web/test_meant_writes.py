"""Nothing is written that nobody meant, and whoever wrote something can be found."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from tests.commands.web.pressing import press, words

GIFT = {"command": "adjust", "fields": {"who": "Mara", "stats": {"gold": 1}}}


def undo_link(page):
    return re.search(r'href="(/correct[^"]*)">(\w+)', page.text.replace("&amp;", "&")).groups()


@pytest.mark.parametrize(
    "address", ["/api/entries?dry_run=true", "/api/entries?secret=true", "/api/undo?dry_run=true"]
)
def test_an_option_in_the_query_writes_nothing(gm, site, address):
    body = GIFT if "entries" in address else {"entry": 6}
    answer = site.bot("Kit", gm=True).post(address, json=body)
    assert (answer.status_code, gm.head()) == (422, 6)
    assert "in the body" in answer.json()["hint"]


def test_every_route_refuses_an_unknown_key(site):
    kit = site.bot("Kit", gm=True)
    for route in iter_route_contexts(site.client.app.routes):
        for method in route.methods:
            if (method, route.path_format) != ("GET", "/form"):
                answer = kit.send(method, re.sub("{.*?}", "1", route.path_format) + "?zz=1")
                assert answer.status_code == 422, route.path_format
                assert "There is no key" in answer.text, route.path_format


def test_undo_takes_back_anothers_entry_only_by_its_number(gm, site):
    kit, ann = site.bot("Kit", gm=True), site.bot("Ann", gm=True)
    kit.post("/api/entries", json=GIFT)
    ann.post("/api/entries", json=GIFT | {"by": "Kit"})
    for body in ({}, {"dry_run": True}, {"by": "Ann"}, {"entry": 7}):
        refused = kit.post("/api/undo", json=body)
        assert (refused.status_code, refused.json()["entry"], gm.head()) == (409, 8, 8)
    for _ in range(2):
        assert kit.post("/api/undo", json={"entry": 8, "key": "once"}).json()["entry"] == 9
    assert kit.post("/api/undo").status_code == 201
    assert gm.stat("Mara", "gold") == 10


def test_an_approval_is_the_approvers_to_undo(site):
    kit = site.bot("Kit", gm=True)
    asked = {"command": "do other", "fields": {"who": "Mara", "text": "Sweeps"}}
    site.bot("Sam").post("/api/entries", json=asked)
    kit.post("/api/requests/1/approve")
    assert kit.post("/api/undo").status_code == 201


def test_the_site_says_whose_entry_it_is_before_offering_to_undo_it(gm, site):
    kit = site.browser("Kit", gm=True)
    gm("adjust Mara gold=+1 --by Ann")
    stopped = kit.get("/correct?how=undo")
    assert "is 7, which Ann wrote" in words(stopped)
    press(kit, kit.get(undo_link(stopped)[0]), "Undo it")
    assert gm.stat("Mara", "gold") == 10


def test_a_receipts_button_takes_back_what_that_receipt_did(gm, site):
    kit = site.browser("Kit", gm=True)
    gm.play("adjust Mara gold=+1\nadjust Mara gold=+2")
    receipt = kit.get("/receipt?entry=8")
    stale, _ = undo_link(receipt)
    for expected, gold in (("Undo", 11), ("Redo", 13), ("Undo", 11)):
        address, label = undo_link(receipt)
        receipt = press(kit, kit.get(address), f"{label} it")
        assert (label, gm.stat("Mara", "gold")) == (expected, gold)
    assert "The entry to undo is 7, not 8" in words(kit.get(stale))


def test_a_gm_who_writes_as_another_is_named(gm, site):
    kit, sam = site.bot("Kit", gm=True), site.browser("Sam")
    gm("backup other.bak")
    kit.post("/api/entries", json=GIFT | {"by": "Sam"})
    kit.post("/api/entries", json=GIFT | {"by": "kit"})
    gm("adjust Mara gold=+1 --by Sam")
    assert [(it["by"], it["written_by"]) for it in kit.get("/api/log").json()[6:]] == [
        ("Sam", "Kit"),
        ("kit", None),
        ("Sam", None),
    ]
    assert [it["entry"] for it in gm.json("audit")["ghostwritten"]] == [7]
    gm.fails("amend 7 written_by=Jo --yes", 2)
    gm("merge crew.campaign -c other.bak --yes")
    for line in ("log", "show 7", "audit"):
        for copy in ("crew.campaign", "other.bak"):
            assert "written by Kit" in " ".join(gm(f"{line} -c {copy}").out.split())
    for address in ("/log?text=kit", "/entry?number=7"):
        assert "written by Kit" in words(sam.get(address))
