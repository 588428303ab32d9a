"""What a player does for their own character on the site, and what they and the GM hear of it."""

import re
from html import unescape

import pytest

from tests.commands.web.pressing import press, words

TOWN = """
    init Crew --game 5e
    character add Ada gold=100 level=1 --player Ann
    character add Bram gold=50 level=1 --player Ben
    give Ada Rope
    open
"""


@pytest.fixture
def town(gm, serve):
    gm.play(TOWN)
    return serve()


@pytest.fixture
def trusting(gm, town):
    gm("rules set trust=on")
    return town


def gold(gm, who="Ada"):
    return gm.json(f"sheet {who}")["stats"]["gold"]


def spend(browser, amount, button="Spend", **more):
    return press(browser, browser.get("/"), button, {"amount": amount, "why": "Tea", **more})


def address_of(page, label):
    return unescape(re.search(rf'href="([^"]*)"[^>]*>(?:<b>)?{label}', page.text)[1])


@pytest.mark.parametrize(
    ("button", "amount", "left"),
    [("Spend", "3 gp 5 sp", 96.5), ("Spend", "-3", 97), ("Gain", "2sp", 100.2)],
)
def test_the_button_gives_the_sign(gm, trusting, button, amount, left):
    spend(trusting.browser("Ann"), amount, button)
    assert gold(gm) == left


@pytest.mark.parametrize(
    ("button", "amount"), [("Gain", "-3"), ("Spend", "3gp +5sp"), ("Spend", "lots"), ("Gain", "")]
)
def test_a_doubtful_amount_is_shown_again(gm, trusting, button, amount):
    page = spend(trusting.browser("Ann"), amount, button)
    assert "Nothing was recorded" in words(page)
    assert f'name="amount" value="{amount}"' in page.text
    assert gold(gm) == 100


def test_dice_are_an_amount_that_the_gm_rolls(gm, trusting):
    spend(trusting.browser("Ann"), "2d6x10", "Gain")
    gm("approve 1 dice=3,4")
    assert gold(gm) == 170


@pytest.mark.parametrize(("trust", "says"), [("on", "Records at once"), ("off", "Asks the GM")])
def test_each_tile_says_its_route_and_opens_a_form_that_can_be_secret(gm, town, trust, says):
    gm(f"rules set trust={trust}")
    ann = town.browser("Ann")
    for page in ("/", "/sheet?who=Ada"):
        books = ann.get(page).text.partition('class="tiles small"')[2].partition("</div>")[0]
        tiles = re.findall(r'href="([^"]*)"><b>(.*?)</b><small>(.*?)<', books)
        assert len(tiles) == 17
        assert {route for _, label, route in tiles if label != "Roll dice"} == {says}
    for address, label, _ in tiles:
        assert "Only the GM and I see this" in words(ann.get(unescape(address))), label


def test_a_rejection_stays_until_it_is_dismissed(gm, town):
    ann = town.browser("Ann")
    spend(ann, "3", "Ask to spend")
    gm("reject 1 --why Overpriced")
    assert "Overpriced" in words(ann.get("/"))
    assert "Overpriced" not in words(town.browser("Ben").get("/"))
    assert "Overpriced" not in words(press(ann, ann.get("/"), "Dismiss"))
    assert gold(gm) == 100


def test_the_gm_queries_a_claim_hears_the_answer_and_marks_it_seen(trusting):
    ann, kim = trusting.browser("Ann"), trusting.browser("Kim", gm=True)
    spend(ann, "3")
    assert "1 claim to look over" in words(kim.get("/"))
    query = re.search(r'formaction="([^"]*query)"', kim.get("/claims").text)[1]
    kim.submit(unescape(query), {"text": "For tea?"})
    assert "Kim asks: For tea?" in words(ann.get("/"))
    assert "For tea?" not in words(press(ann, ann.get("/"), "Answer", {"answer": "Good tea"}))
    assert "Good tea" in words(kim.get("/"))
    assert "nothing to look over" in words(press(kim, kim.get("/claims"), "Seen"))


def test_a_void_that_later_entries_hang_on_is_shown_first(gm, trusting):
    spend(trusting.browser("Ann"), "500", "Gain")
    claim = gm.json("log")[-1]["entry"]
    gm("buy Ada Horse --price gold=400")
    page = trusting.browser("Kim", gm=True).submit(f"/claims?entry={claim}&way=void")
    assert "Conflicts" in words(page)
    assert gold(gm) == 200


def test_a_receipt_offers_only_ones_own_latest_entry_back(gm, trusting):
    ann = trusting.browser("Ann")
    first, second = spend(ann, "3"), spend(ann, "4")
    assert "Take it back" not in words(ann.get(str(first.url)))
    assert "Take it back" not in words(trusting.browser("Ben").get(str(second.url)))
    assert "No longer stands" in words(press(ann, second, "Take it back"))
    assert gold(gm) == 97


def test_the_receiver_of_an_offer_sees_their_own_before_and_after(town):
    trade = {"who": "Ada", "with_": "Bram", "give": ["Rope"], "get": ["gold=2"]}
    town.bot("Ann").post("/api/entries", json={"command": "trade", "fields": trade})
    assert "50 gp → 48 gp" in words(town.browser("Ben").get("/requests"))


def test_a_request_says_that_it_waits_for_a_period_and_then_for_a_word(gm, town):
    gm("close")
    ann = town.browser("Ann")
    form = ann.get("/form?command=do+train&who=Ada&subject=Elvish")
    assert "waits for the next period" in words(press(ann, form, "Ask for the next period"))
    gm.play("open\nclose\nopen")
    assert "waits for your word" in words(ann.get("/requests"))
    assert "your word" not in words(press(ann, ann.get("/requests"), "Carry it over"))


def test_changing_a_request_previews_its_odds(town):
    fields = {"who": "Ada", "bonus": 0}
    town.bot("Ann").post("/api/entries", json={"command": "do recuperate", "fields": fields})
    kim = town.browser("Kim", gm=True)
    page = press(kim, kim.get("/requests/change?request=1"), "Preview", {"f-bonus": "4"})
    # DC 15 takes an 11 or more.
    assert "Success 50.0%" in words(page).partition("The odds")[2]


def test_words_are_set_from_a_form(gm, trusting):
    gm("stat define callsign --text")
    ann = trusting.browser("Ann")
    assert "Callsign" in words(ann.get("/form?command=set&who=Ada"))
    assert "Callsign" not in words(ann.get("/form?command=adjust&who=Ada"))
    press(ann, ann.get("/form?command=set&who=Ada&stats=callsign=Wren"), "Record")
    assert gm.json("sheet Ada")["details"]["callsign"] == "Wren"
    assert "Wren" in words(ann.get("/why?who=Ada&stat=callsign"))


def test_lowered_loot_can_be_shared_anew(gm, town):
    loot = gm.json("adjust party gold=+100")["entry"]
    split = gm.json("split party all gold=100")["entry"]
    kim = town.browser("Kim", gm=True)
    lowered = {"f-stats": "gold=", "f-stats-amount": "80"}
    page = press(kim, kim.get(f"/correct?how=amend&entry={loot}"), "Preview", lowered)
    assert "Share 80 gp instead" in words(page)
    page = press(kim, page, "Settle and preview", {f"settle-{split}": "offer"})
    press(kim, page, f"Amend entry {loot}")
    assert (gold(gm), gold(gm, "Bram")) == (140, 90)


def test_a_remedy_that_opens_a_page_leads_back(town):
    ann = town.browser("Ann")
    assert address_of(ann.get("/shop?_back=/party"), "‹ Back to what") == "/party"
    assert "Back to what" not in ann.get("/shop?_back=//elsewhere").text
    assert town.bot("Ann").get("/api/status?_back=/").status_code == 422


def test_voiding_a_secret_claim_tells_the_others_nothing(gm, trusting):
    ann = trusting.browser("Ann")
    spend(ann, "3", secret="yes")
    void = f"/claims?entry={gm.json('log')[-1]['entry']}&way=void"
    trusting.browser("Kim", gm=True).submit(void, {"text": "No poison"})
    assert "No poison" in words(ann.get("/"))
    assert not re.search("poison|Tea", words(trusting.browser("Ben").get("/log")))
    assert gold(gm) == 100
