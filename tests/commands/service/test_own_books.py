"""What a player may say of their own character, with trust and without, and how they hear back."""

import pytest

from commands.service import Actor, Service, as_json
from ledger import BadInput, Refused
from ledger.errors import Forbidden
from ledger.integrity.salvaged_requests import fitted, in_store
from ledger.requests.histories import Story

OWN = [
    ("adjust", {"who": "Ada", "stats": {"gold": -5}}),
    ("adjust", {"who": "party", "stats": {"gold": 30}}),
    ("set", {"who": "Ada", "stats": {"level": 4}}),
    ("give", {"who": "Ada", "thing": "Lamp"}),
    ("give", {"who": "party", "thing": "Idol"}),
    ("take", {"who": "party", "thing": "Rope"}),
    ("transfer", {"from_": "party", "to": "Ada", "thing": "gold=10"}),
    ("buy", {"who": "Ada", "thing": "Mule", "price": {"gold": 8}}),
    ("sell", {"who": "party", "thing": "Rope", "price": {"gold": 1}}),
    ("condition add", {"who": "Ada", "name": "Cursed"}),
    ("project add", {"name": "Map", "target": 5}),
    ("thread add", {"text": "Owes the ferryman"}),
    ("character add", {"name": "Cato"}),
    ("character away", {"who": "Ada"}),
]
WORK = ("do profession", {"who": "Ada", "days": 5})
BRIBE = ("adjust", {"who": "Ada", "stats": {"gold": -5}})


@pytest.fixture
def keeper(gm):
    gm(["init", "Table", "--game", "5e", "-c", "table.campaign"])
    with Service.open("table.campaign", Actor("Gail")) as keeper:
        for name, player in (("Ada", "Sam"), ("Bo", "Kit")):
            keeper.record("character add", {"name": name, "player": player, "stats": {"gold": 100}})
        keeper.record("set", {"who": "party", "stats": {"gold": 50}})
        keeper.record("give", {"who": "party", "thing": "Rope"})
        keeper.record("faction add", {"name": "Guild"})
        yield keeper


@pytest.fixture
def sam(keeper):
    return keeper.acting_as(Actor("Sam", gm=False))


@pytest.fixture
def kit(keeper):
    return keeper.acting_as(Actor("Kit", gm=False))


@pytest.fixture
def trust(keeper):
    rule(keeper, "trust", "on")


def rule(keeper, name, value):
    keeper.record("rules set", {"settings": {name: value}})


def gold(service, who="Ada"):
    return service.view().find("character", who).amount("gold")


@pytest.mark.parametrize(("command", "fields"), OWN)
def test_it_asks_even_if_all_is_self_serve_and_goes_in_on_trust(keeper, sam, command, fields):
    rule(keeper, "self-serve", "all")
    assert sam.check(command, fields).asks
    asked = sam.submit(command, fields)
    assert asked.status == "waiting"
    assert asked.claims
    assert keeper.approve(asked.request).written
    keeper.undo()
    rule(keeper, "self-serve", "off")
    rule(keeper, "trust", "on")
    assert not sam.check(command, fields).asks
    entry = sam.submit(command, fields).entry
    assert [it.entry for it in keeper.claims_to_review()] == [entry]
    assert [(it.entry, [*it.claims]) for it in keeper.audit().claims] == [(entry, asked.claims)]
    assert [it.request for it in sam.requests(all=True)] == [asked.request]
    assert sam.take_back(entry).written
    assert keeper.claims_to_review() == sam.notices() == []


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("adjust", {"who": "Bo", "stats": {"gold": 1}}),
        ("adjust", {"who": "Ada,Bo", "stats": {"gold": 1}}),
        ("adjust", {"who": "all", "stats": {"gold": 1}}),
        ("adjust", {"who": "Guild", "stats": {"gold": 1}}),
        ("adjust", {"who": "party", "stats": {"xp": 1}}),
        ("set", {"who": "Ada", "stats": {"luck": 1}}),
        ("condition add", {"who": "party", "name": "Famous"}),
        ("character add", {"name": "Cato", "npc": True}),
        ("character add", {"name": "Cato", "player": "Kit"}),
        ("character add", {"name": "Cato", "stats": {"luck": 1}}),
        ("character away", {"who": "Bo"}),
        ("project add", {"name": "Map", "target": 5, "owner": "Guild"}),
        ("thread add", {"text": "A debt", "who": "Bo"}),
        ("advance", {"days": 1}),
    ],
)
def test_what_is_not_theirs_stays_closed(trust, sam, command, fields):
    with pytest.raises(Forbidden):
        sam.submit(command, fields)


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("transfer", {"from_": "party", "to": "Bo", "thing": "gold=10"}),
        ("transfer", {"from_": "Ada", "to": "Guild", "thing": "gold=10"}),
        ("split", {"from_": "party", "to": "all", "amount": "gold=10"}),
        ("give", {"who": "party", "thing": "Castle", "kind": "title"}),
        ("sell", {"who": "party", "thing": "Rope", "price": {"luck": 1}}),
        ("adjust", {"who": "Ada", "stats": {"gold": "+2d6"}}),
    ],
)
def test_what_goes_beyond_their_books_waits_even_on_trust(trust, sam, command, fields):
    assert sam.submit(command, fields).status == "waiting"


def test_what_they_make_is_their_own(trust, keeper, sam):
    sam.submit("project add", {"name": "Map", "target": 5})
    sam.submit("thread add", {"text": "A debt"})
    sam.submit("character add", {"name": "Cato"})
    find = keeper.view().find
    assert find("project", "Map").owner == find("thread", "debt").who == find("character", "Ada").id
    assert find("character", "Cato").player == "Sam"
    with pytest.raises(BadInput, match="Which of your characters"):
        sam.submit("thread add", {"text": "Another"})


def test_a_hidden_stat_is_refused_as_one_that_there_is_not(trust, keeper, sam):
    def refusal():
        with pytest.raises(Forbidden) as caught:
            sam.submit("set", {"who": "Ada", "stats": {"doom": 0}})
        return caught.value.cause, caught.value.advice

    unknown = refusal()
    keeper.record("stat define", {"name": "doom", "visible": "gm"})
    keeper.record("set", {"who": "Ada", "stats": {"doom": 3}})
    assert refusal() == unknown


def test_asking_for_a_secrets_name_is_like_asking_for_any(keeper, sam):
    def asked():
        report = sam.submit("character add", {"name": "Vex"})
        sam.withdraw(report.request)
        return report.summary, report.problem, report.standing

    free = asked()
    keeper.record("character add", {"name": "Vex", "npc": True}, {"secret": True})
    assert asked() == free


@pytest.mark.parametrize(
    ("planted", "guess"),
    [
        ("give", ("give", {"who": "Ada", "thing": "Hex"})),
        ("give", ("buy", {"who": "Ada", "thing": "Hex", "price": {"gold": 1}})),
        ("condition add", ("condition add", {"who": "Ada", "name": "Hex"})),
    ],
)
def test_a_guess_at_a_secret_thing_does_not_show_it(trust, keeper, sam, planted, guess):
    name = "thing" if planted == "give" else "name"
    keeper.record(planted, {"who": "Ada", name: "Hex", "note": "From the hag"}, {"secret": True})
    answer = sam.submit(*guess)
    assert "hag" not in f"{as_json(answer)} {as_json(sam.sheet('Ada'))}"
    assert answer.status == "waiting"


@pytest.mark.parametrize("trusted", ["on", "off"])
def test_a_players_secret_is_theirs_and_the_gms(keeper, sam, kit, trusted):
    rule(keeper, "trust", trusted)
    newcomer = keeper.acting_as(Actor("Lee", gm=False))
    for player, command, fields in (
        (sam, "give", {"who": "Ada", "thing": "Poison"}),
        (newcomer, "character add", {"name": "Poisoner"}),
    ):
        done = player.submit(command, fields, {"secret": True})
        entry = done.entry or keeper.approve(done.request).entry
        seen = ["Poison" in it.show(entry).telling.summary for it in (keeper, player, kit)]
        assert seen == [True, True, False]
    with pytest.raises(Forbidden):
        sam.submit(*BRIBE, {"seen_by": ["Kit"]})


def test_a_key_sent_again_gives_the_first_entry(trust, sam):
    first, again = (sam.submit(*BRIBE, {"key": "once"}) for _ in range(2))
    assert (again.entry, gold(sam)) == (first.entry, 95)


def test_the_gm_sees_voids_or_queries_a_claim(trust, keeper, sam, kit):
    seen, voided, queried = (sam.submit(*BRIBE).entry for _ in range(3))
    assert keeper.mark_seen([seen]) == [seen]
    keeper.void(voided, {"why": "Twice"})
    assert [it.entry for it in keeper.claims_to_review()] == [queried]
    [notice] = sam.notices()
    assert (notice.kind, notice.entry, notice.reason) == ("voided", voided, "Twice")
    keeper.undo()
    assert sam.notices() == []
    keeper.redo()
    sam.dismiss(notice.request)
    assert sam.notices() == kit.notices() == []

    question = keeper.query(queried, "To whom?").request
    assert [(it.why, it.can) for it in sam.requests()] == [("To whom?", {"answer"})]
    with pytest.raises(BadInput, match="no request"):
        kit.answer_query(question, "Me")
    sam.answer_query(question, "The guard")
    assert [(it.by, it.reason) for it in keeper.notices()] == [("Sam", "The guard")]
    with pytest.raises(Forbidden):
        sam.mark_seen()
    assert keeper.mark_seen() == [queried]


def test_a_rejection_and_a_reply_are_listed_until_dismissed(keeper, sam, kit):
    asked, question = sam.submit(*BRIBE).request, sam.query(2, "Why 100?").request
    with pytest.raises(Forbidden):
        sam.answer_query(question, "Because")
    keeper.reject(asked, "He is honest")
    keeper.answer_query(question, "Starting gold")
    heard = [(it.kind, it.reason) for it in sam.notices()]
    assert heard == [("rejected", "He is honest"), ("answered", "Starting gold")]
    assert kit.notices() == keeper.notices() == []
    sam.dismiss(asked)
    sam.dismiss(asked)
    assert [it.request for it in sam.notices()] == [question]


def test_taking_back_is_for_the_latest_entry_that_nothing_depends_on(trust, keeper, sam, kit):
    first, second = (sam.submit(*BRIBE).entry for _ in range(2))
    theirs = kit.submit("give", {"who": "Bo", "thing": "Hat"}).entry
    for entry in (first, theirs):
        with pytest.raises(Forbidden):
            sam.take_back(entry)
    assert sam.may_take_back().entry == second
    sam.take_back(second)
    assert (gold(sam), sam.may_take_back()) == (95, None)

    loot = sam.submit("give", {"who": "party", "thing": "Idol"}).entry
    kit.submit("transfer", {"from_": "party", "to": "Bo", "thing": "Idol"})
    with pytest.raises(Refused, match="depends on"):
        sam.take_back(loot)


def test_a_roll_an_approval_and_a_gift_are_not_taken_back(keeper, sam):
    rule(keeper, "self-serve", "all")
    for write in (
        lambda: sam.submit("roll", {"formula": "1d20"}),
        lambda: keeper.approve(sam.submit(*BRIBE).request),
        lambda: sam.submit("transfer", {"from_": "Ada", "to": "Bo", "thing": "gold=1"}),
    ):
        entry = write().entry
        assert entry
        assert sam.may_take_back() is None
        with pytest.raises(Forbidden):
            sam.take_back(entry)


def test_an_early_action_is_recorded_when_a_period_opens(trust, keeper, sam):
    assert sam.check(*WORK).next_period
    first, second = (sam.submit(*WORK) for _ in range(2))
    assert (first.next_period, first.problem) == (True, None)
    opened = keeper.record("open", {"days": 7})
    assert sam.request_of(first.request).entry == opened.entry + 1
    assert f"Request {first.request} is recorded" in opened.warnings[0]
    left = sam.request_of(second.request)
    assert left.status == "waiting"
    assert "2 days" in left.problem


def test_an_early_action_that_needs_approval_goes_on_waiting(keeper, sam):
    asked = sam.submit(*WORK).request
    keeper.record("open", {"days": 7})
    assert sam.request_of(asked).standing == "waiting for the GM"
    assert keeper.approve(asked).written


@pytest.mark.parametrize("agrees_early", [True, False])
def test_a_request_is_carried_over_only_on_its_authors_word(keeper, sam, agrees_early):
    keeper.record("open", {"days": 7})
    asked = sam.submit(*WORK).request
    keeper.record("close")
    assert sam.request_of(asked).lapsed
    if agrees_early:
        assert sam.agree(asked).next_period
    keeper.record("open", {"days": 7})
    if not agrees_early:
        with pytest.raises(Refused, match="period 1, which has closed"):
            keeper.approve(asked)
        sam.agree(asked, terms=sam.request_of(asked).new_terms)
    assert keeper.approve(asked).written


def test_the_receiver_of_an_offer_sees_their_own_side(keeper, sam, kit):
    keeper.record("give", {"who": "Ada", "thing": "Lamp"})
    offer = sam.submit("trade", {"who": "Ada", "with_": "Bo", "give": "Lamp", "get": "gold=30"})
    yours = [it.model_dump() for it in kit.request_of(offer.request).yours]
    assert {it["subject"] for it in yours} == {"Bo"}
    assert (100, 70) in [(it["before"], it["after"]) for it in yours]
    assert offer.yours == []


def test_the_gm_previews_a_change_with_its_odds(keeper, sam):
    keeper.record("open", {"days": 7})
    asked, head = sam.submit("do recuperate", {"who": "Ada"}).request, keeper.head
    plain, helped = (keeper.request_odds(asked, it) for it in ({}, {"bonus": "10"}))
    assert plain != helped
    assert keeper.preview_request(asked, {"bonus": "10"}).forecast
    assert keeper.request_odds(asked, {"total": "12"}) is None
    assert keeper.head == head
    with pytest.raises(Forbidden):
        sam.preview_request(asked)


def unread(path):
    with Service.open(path, Actor("Gail")) as keeper:
        sam = keeper.acting_as(Actor("Sam", gm=False))
        return [it.entry for it in keeper.claims_to_review()], [it.kind for it in sam.notices()]


def test_what_has_been_read_survives_backup_salvage_and_merge(trust, keeper, sam, gm):
    seen, unseen, voided = (sam.submit(*BRIBE).entry for _ in range(3))
    heard, unheard = (sam.request(*BRIBE).request for _ in range(2))
    for request in (heard, unheard):
        keeper.reject(request, "No")
    gm(["backup", "merged.campaign", "-c", "table.campaign"])
    keeper.mark_seen([seen])
    keeper.void(voided)
    sam.dismiss(heard)
    late = sam.submit("give", {"who": "Ada", "thing": "Lamp"}).entry
    expected = ([unseen, late], ["voided", "rejected"])
    assert unread("table.campaign") == expected

    for line in (
        "backup backup.campaign -c table.campaign",
        "export all.jsonl -c table.campaign",
        "restore all.jsonl -c restored.campaign",
        "salvage table.campaign -c salvaged.campaign",
        "merge table.campaign --yes -c merged.campaign",
    ):
        gm(line.split())
    for copy in ("backup", "restored", "salvaged", "merged"):
        assert unread(f"{copy}.campaign") == expected, copy


def test_a_claim_whose_entry_is_lost_waits_again(trust, keeper, sam):
    entry = sam.submit(*BRIBE).entry
    keeper.mark_seen()
    carried, salvaged = fitted(in_store(keeper.ledger.store)[0], entry - 1, True)
    request = Story.read(it.row for it in carried).request
    assert (salvaged.reopened, request.status, request.looked_over) == ((1,), "waiting", False)
