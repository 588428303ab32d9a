import pytest

from commands.service.forms import queue
from tests.commands.web.pressing import press, words

ASK = "request do heal Mara --facility 2 --by Sam --why 'my leg'"
HEAL = f"rules set dice=stand-in\n{ASK}"
GIFT = "request transfer Mara Odo gold=1 --by Sam"


@pytest.fixture
def kim(site):
    return site.browser("Kim", gm=True)


@pytest.fixture
def sam(site):
    return site.browser("Sam")


def statuses(gm):
    return [it["status"] for it in gm.json("requests --all")]


def test_the_queue_shows_who_what_why_and_the_odds(gm, kim):
    gm.play(HEAL)
    shown = words(kim.get("/requests"))
    assert all(it in shown for it in ("Sam", "Mara", "my leg", "Success", "%", "1 waiting"))


def test_an_approved_request_keeps_its_place_and_shows_its_dice(gm, kim, sam):
    gm.play(f"{GIFT}\n{HEAL}\n{GIFT}")
    done = press(kim, kim.get("/requests"), "Approve and roll")
    shown = words(done)
    assert shown.index("request 1") < shown.index("Rolled by the ledger") < shown.index("request 3")
    assert statuses(gm) == ["waiting", "approved", "waiting"]
    assert "Rolled by the ledger" in words(sam.get("/requests"))


def test_a_double_tap_and_a_second_gm_make_one_entry(gm, site, kim):
    gm.play(HEAL)
    lee = site.browser("Lee", gm=True)
    kims, lees = kim.get("/requests"), lee.get("/requests")
    for _ in range(2):
        assert "already" not in words(press(kim, kims, "Approve and roll"))
    assert "already approved by Kim" in words(press(lee, lees, "Approve and roll"))
    assert gm.head() == 8


def test_approving_all_takes_only_those_that_were_shown(gm, kim):
    gm.play(f"{GIFT}\n{GIFT}")
    shown = kim.get("/requests")
    gm(GIFT)
    for _ in range(2):
        press(kim, shown, "Approve all 2")
    assert statuses(gm) == ["approved", "approved", "waiting"]
    assert gm.stat("Mara", "gold") == 8


def test_dice_from_the_table_are_kept_when_refused(gm, kim):
    gm.play(HEAL)
    refused = press(kim, kim.get("/requests"), "Approve with this roll", {"dice": "99,99"})
    assert refused.status_code == 422
    assert 'value="99,99"' in refused.text
    done = press(kim, refused, "Approve with this roll", {"dice": "", "result": "success"})
    assert "Rolled at the table" in words(done)
    assert gm.json("show 8")["rolls"][0]["result"] == "success"


def test_a_roll_that_only_the_table_can_make_asks_for_its_result(gm, kim):
    gm.play(f"{ASK}\n{GIFT}\n{GIFT}")
    shown = press(kim, kim.get("/requests"), "Approve these 2")
    assert "Approve and roll" not in words(shown)
    press(kim, shown, "Approve with this result", {"result": "failure"})
    assert gm.json("show 9")["rolls"][0]["result"] == "failure"


def test_the_gm_changes_a_field_in_approving(gm, kim):
    gm(GIFT)
    form = kim.get("/requests/change?request=1")
    refused = press(kim, form, "Approve", {"f-thing-amount": "50"})
    assert 'value="50"' in refused.text
    assert "--" not in words(refused)
    press(kim, refused, "Approve", {"f-thing-amount": "3"})
    assert gm.stat("Odo", "gold") == 8


def test_one_that_the_rules_would_now_refuse_says_so_and_takes_an_override(gm, kim):
    gm.play(f"{GIFT}\nset Mara gold=0")
    assert "It would now be refused" in words(kim.get("/requests"))
    press(kim, kim.get("/requests/change?request=1"), "Approve", {"with-override": "on credit"})
    assert gm.stat("Mara", "gold") == -1


def test_a_rejection_needs_a_reason_which_the_player_reads(gm, site, kim, sam):
    gm.play(HEAL)
    refused = press(kim, kim.get("/requests"), "Reject it")
    assert "Give the player a reason" in words(refused)
    press(kim, refused, "Reject it", {"reason": "No <b>doctor</b> aboard"})
    assert "Kim: No <b>doctor</b> aboard" in words(sam.get("/requests")).replace(" :", ":")
    assert "my leg" not in site.browser("Jo").get("/requests").text


def test_a_player_withdraws_but_cannot_approve(gm, sam):
    gm.play(HEAL)
    assert sam.submit("/requests/settle?request=1&way=approve").status_code == 403
    assert sam.submit("/requests/approve-all?numbers=1").status_code == 403
    assert sam.get("/requests/change?request=1").status_code == 403
    press(sam, sam.get("/requests"), "Withdraw")
    assert statuses(gm) == ["withdrawn"]


@pytest.mark.parametrize(("answer", "status"), [("Accept", "approved"), ("Decline", "rejected")])
def test_the_other_player_answers_an_offer(gm, site, answer, status):
    gm.play("rules set self-serve=trade\ngive Odo Rope")
    fields = {"who": "Mara", "with_": "Odo", "give": ["gold=2"], "get": ["Rope"]}
    made = site.bot("Sam").post("/api/entries", json={"command": "trade", "fields": fields})
    assert made.status_code == 202, made.text
    jo = site.browser("Jo")
    press(jo, jo.get("/requests"), answer)
    assert statuses(gm) == [status]


def test_a_query_reaches_the_gm_and_the_answer_comes_back(gm, kim, sam):
    form = sam.get("/query?entry=2")
    assert "Say what looks wrong" in words(press(sam, form, "Send to the GM"))
    for _ in range(2):
        press(sam, form, "Send to the GM", {"text": "I had 12 gold"})
    assert statuses(gm) == ["waiting"]

    shown = kim.get("/requests")
    assert "I had 12 gold" in words(shown)
    assert "/entry?number=2" in shown.text
    assert "/correct?entry=2" in shown.text
    press(kim, shown, "Answer", {"answer": "You paid the ferry"})
    assert "You paid the ferry" in words(sam.get("/requests"))


def test_a_query_tells_nothing_of_a_secret_entry(sam):
    sent = press(sam, sam.get("/query?entry=5"), "Send to the GM", {"text": "What is this?"})
    assert "Zzmutiny" not in sam.get("/query?entry=5").text + sent.text


def test_both_lists_are_paged(gm, kim, monkeypatch):
    monkeypatch.setattr(queue, "PAGE", 2)
    monkeypatch.setattr(queue, "SETTLED", 2)
    gm.play("\n".join([GIFT] * 6 + [f"withdraw {it}" for it in (1, 2, 3)]))

    def shown(path):
        return [it for it in range(1, 7) if f'id="request-{it}"' in kim.get(path).text]

    first = kim.get("/requests").text
    assert "/requests?after=5" in first
    assert "/requests?before=2" in first
    assert shown("/requests") == [2, 3, 4, 5]
    assert shown("/requests?after=5") == [2, 3, 6]
    assert shown("/requests?before=2") == [1]
