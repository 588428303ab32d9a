"""What a form offers, what it says will happen, and what the request pages make of it."""

from pathlib import Path

import pytest

from tests.commands.web.pressing import press
from tests.commands.web.test_forms import Form, address, send, stat, words

GAME = """
[stats]
climb = { group = "Skills" }
sneak = { group = "Skills" }
stress = {}
gold = {}

[actions.scout]
help = "Look around."
options.skill = { type = "stat", among = ["climb", "sneak"] }
options.edge = { type = "number" }
roll = { bonus = "skill" }
bands.any = {}
"""


@pytest.fixture
def heist(gm, serve):
    Path("heist.toml").write_text(GAME)
    gm.play("""
        init Crew --game blank
        rules add heist.toml
        character add Ash climb=1 sneak=3 stress=7 gold=60 --player Sam
        character add Bo climb=2 sneak=1 --player Jo
        rules set self-serve=scout,transfer
        open
    """)
    return serve()


def look(browser, form, typed):
    return browser.post("/form", data=form.sent | typed | {"look": "yes"})


def test_a_player_is_offered_the_allowed_ratings_and_starts_on_the_best(gm, heist):
    sam = heist.browser("Sam")
    shown = sam.get(address("do scout"))
    form = Form(shown)
    assert form.offers["f-skill"] == ["sneak", "climb"]
    assert form.sent["f-skill"] == ["sneak", ""]
    assert "Edge needs the GM" in words(shown)
    assert "It is recorded at once." in words(shown)
    assert Form(look(sam, form, {"f-skill": ["", ""]})).sent["f-skill"] == ["", ""]
    assert "Recorded" in words(sam.post("/form", data=form.sent))


def test_a_typed_number_asks_and_stands_out_in_the_queue(heist):
    sam, ann = heist.browser("Sam"), heist.browser("Ann", gm=True)
    shown = look(sam, Form(sam.get(address("do scout"))), {"f-skill": ["sneak", "20"]})
    assert "They will check: Skill." in words(shown)
    assert "Ask the GM Preview" in words(shown)
    assert Form(shown).sent["f-skill"] == ["", "20"]
    assert "Skill: 20" in words(sam.post("/form", data=Form(shown).sent))
    assert "On their word alone Skill: 20" in words(ann.get("/requests"))


def test_the_gms_rating_follows_the_character_until_one_is_picked(heist):
    ann = heist.browser("Ann", gm=True)
    ash = Form(look(ann, Form(ann.get(address("do scout"))), {"f-who": "Ash"}))
    assert ash.sent["f-skill"][0] == "sneak"
    assert Form(look(ann, ash, {"f-who": "Bo"})).sent["f-skill"][0] == "climb"
    assert Form(look(ann, ash, {"f-who": "Bo", "f-skill": "4"})).sent["f-skill"][0] == "4"


def test_options_suggests_only_allowed_ratings(gm, heist):
    required = GAME.replace('"stat",', '"stat", required = true,')
    Path("heist.toml").write_text(required)
    gm("rules add heist.toml")
    [scout] = (it for it in gm.json("options Ash")["actions"] if it["action"] == "scout")
    assert scout["blanks"][0]["values"] == ["sneak", "climb"]


def test_a_player_is_offered_only_stats_that_change_hands(heist):
    assert Form(heist.browser("Sam").get(address("transfer"))).offers["f-thing"] == ["gold="]


def test_stats_are_picked_and_a_coin_is_of_the_purse(gm, serve):
    gm.play("init Crew --game 5e\ncharacter add Ada gold=10")
    ann = serve().browser("Ann", gm=True)
    shown = ann.get(address("shop add"))
    assert {"gp", "sp"} <= set(Form(shown).offers["f-price"])
    assert Form(shown).sent["f-price"][0] == "gold="
    assert '<input name="f-price"' not in shown.text
    assert "Define a new stat" in words(shown)
    send(ann, "adjust", {"f-stats": "sp", "f-stats-amount": "30"}, who="Ada")
    assert stat(gm, "Ada", "gold") == 13
    gm("stat define renown")
    assert "renown" in Form(ann.get(address("adjust", who="Ada"))).offers["f-stats"]


@pytest.mark.parametrize(
    ("keys", "amounts", "said"),
    [
        (["gold", "wounds"], ["3", ""], "Wounds has no amount"),
        (["gold", ""], ["3", "2"], 'the amount "2"'),
        (["gold", "gold"], ["3", "2"], "gold is given twice"),
    ],
)
def test_half_a_row_is_refused_and_kept(gm, site, keys, amounts, said):
    typed = {"f-name": "Pip", "f-stats": keys, "f-stats-amount": amounts}
    answer = send(site.browser("Ann", gm=True), "character add", typed)
    assert answer.status_code == 422
    assert said in words(answer)
    kept = Form(answer).sent
    rows = zip(kept["f-stats"], kept["f-stats-amount"], strict=True)
    # The game's own stats have rows of their own, which are empty unless they were filled in.
    filled = [(key.rstrip("="), it) for key, it in rows if it or key[-1:] not in "="]
    assert filled == list(zip(keys, amounts, strict=True))
    assert "Pip" not in [it["name"] for it in gm.json("sheet")]


@pytest.mark.parametrize(("thing", "amount"), [("gold=", ""), ("", "3")])
def test_half_a_gift_is_refused_and_kept(site, thing, amount):
    typed = {"f-to": "Odo", "f-thing": thing, "f-thing-amount": amount}
    answer = send(site.browser("Sam"), "transfer", typed)
    assert answer.status_code == 422
    assert {name: Form(answer).sent[name][0] for name in typed} == typed


def test_a_changed_form_is_another_entry_though_its_key_is_the_same(gm, site):
    ann = site.browser("Ann", gm=True)
    form = Form(ann.get(address("adjust", who="Mara")))
    for amount in ("4", "4", "1"):
        ann.post("/form", data=form.sent | {"f-stats": "gold=", "f-stats-amount": amount})
    assert stat(gm, "Mara", "gold") == 15


def test_an_unknown_field_in_the_address_is_refused(site):
    assert site.browser("Sam").get(address("do heal", facilty=2)).status_code == 422


def test_a_player_gives_an_ordered_answer_and_requests_stops_asking(gm, serve):
    gm.play("init Crew --game lancer\ncharacter add Kes --player Sam\nopen")
    sam = serve().browser("Sam")
    send(sam, "do drink", {"f-intention": "Gossip"})
    gm("approve 1 total=15")
    assert "Answer the choice that waits" in words(sam.get("/requests"))
    shown = sam.get("/choose")
    assert shown.text.count('<select name="options"') == 2
    sent = Form(shown, "/choose").sent | {"options": ["opportunity", "reputation"]}
    assert "night out: Reputation" in words(sam.post("/choose", data=sent))
    assert "waits" not in words(sam.get("/requests"))


def test_the_gm_answers_the_partys_choice_and_a_player_is_not_asked(gm, serve):
    gm.play("init Crew --game blades\ncharacter add Ash --player Sam")
    entry = gm.json("do entanglement --result bad")["entry"]
    site = serve()
    ann, sam = site.browser("Ann", gm=True), site.browser("Sam")
    assert "No choice is waiting" in words(sam.get("/choose"))
    assert "Answer a choice (1)" in words(ann.get("/record"))
    [waiting] = gm.json("status")["choices"]
    shown = ann.get("/choose", params={"who": waiting["who"], "entry": entry})
    sent = Form(shown, "/choose").sent | {"options": "usual-suspects"}
    assert "chooses usual-suspects" in words(ann.post("/choose", data=sent))


def test_a_player_agrees_to_a_new_price(gm, heist):
    gm("shop add Rope --price gold=5")
    sam, ann = heist.browser("Sam"), heist.browser("Ann", gm=True)
    send(sam, "buy", {"f-thing": "Rope"})
    gm("shop edit Rope --price gold=50")
    assert "It waits for Sam to agree." in words(ann.get("/requests"))
    assert "Approve" not in words(ann.get("/requests"))
    stale = sam.get("/requests")
    gm("shop edit Rope --price gold=55")
    assert "moved again" in words(press(sam, stale, "Agree"))
    press(sam, sam.get("/requests"), "Agree")
    press(ann, ann.get("/requests"), "Approve")
    assert stat(gm, "Ash", "gold") == 5


def test_the_gm_gives_a_needed_figure_on_approving(gm, serve):
    gm.play("""
        init Crew --game metronis
        character add Bex credits=14000 intellect=d10 engineering=2 --player Jo
        open --cycles 2
    """)
    site = serve()
    jo, ann = site.browser("Jo"), site.browser("Ann", gm=True)
    form = Form(jo.get(address("do augment")))
    shown = look(jo, form, {"f-name": "Rangefinder eye"})
    assert "They will fill in: Cost." in words(shown)
    jo.post("/form", data=Form(shown).sent)
    refused = press(ann, ann.get("/requests"), "Approve with this", {"r1-cost": "lots"})
    assert (refused.status_code, 'value="lots"' in refused.text) == (422, True)
    press(ann, refused, "Approve with this", {"r1-cost": "9500"})
    assert stat(gm, "Bex", "credits") == 14000 - 9500


def test_closing_mentions_the_requests_that_wait(site):
    send(site.browser("Sam"), "do heal", {})
    ann = site.browser("Ann", gm=True)
    assert "Request 1 is still waiting" in words(ann.get(address("close")))


def test_a_player_is_not_asked_the_gms_choice(gm, serve):
    gm.play("init Crew --game lancer\ncharacter add Kes --player Sam\nopen")
    entry = gm.json("do power-at-a-cost Kes Shuttle")["entry"]
    site = serve()
    assert "Kes has a choice" in words(site.browser("Ann", gm=True).get("/choose"))
    sam = site.browser("Sam")
    for path in ("/", "/record", f"/receipt?entry={entry}"):
        assert "/choose" not in sam.get(path).text, path
    assert "No choice is waiting" in words(sam.get("/choose"))
