"""Record's first screen, Another, a new character's stats, and schedules as forms."""

import re
from html import unescape

import pytest

from tests.commands.web.pressing import Forms, press, words

RENT = {"f-name": "Rent", "s-who": "Mara", "s-amount": "2"}


def leading(page):
    return page.text.partition('id="leading"')[2].partition("Everything")[0]


def followed(browser, page, label):
    return browser.get(unescape(re.search(rf'href="([^"]+)">{label}<', page.text)[1]))


def gold(gm):
    return gm.json("why Mara gold")["value"]


@pytest.fixture
def ann(site):
    return site.browser("Ann", gm=True)


def test_record_leads_with_what_the_moment_needs(gm, ann):
    during = leading(ann.get("/record"))
    gm.play("close")
    after = leading(ann.get("/record"))
    for command, in_period in (("do+heal", True), ("close", True), ("open", False)):
        address = f'command={command}"'
        assert (address in during, address in after) == (in_period, not in_period)
    found = re.findall(r'<li data-words="([^"]*)">', ann.get("/record?find=wages").text)
    assert [it.split(" schedule")[0] for it in found] == ["add a"]


def test_another_is_the_same_form_afresh(ann):
    receipt = press(ann, ann.get("/form?command=note"), "Record", {"f-text": "Rain"})
    again = followed(ann, receipt, "Another")
    assert again.url.params["command"] == "note"
    assert "Rain" not in again.text
    assert "elsewhere" not in ann.get("/receipt?entry=2&again=//elsewhere").text


def test_taking_from_the_loot_is_called_so(site):
    page = site.browser("Sam").get("/form?command=transfer&from=Party&to=Mara")
    assert words(page).startswith("Take from the loot")


@pytest.mark.parametrize(("game", "stat"), [("blades", "stress"), ("5e", "gold")])
def test_a_new_character_has_the_games_stats(gm, serve, game, stat):
    gm.play(f"init Crew --game {game}")
    ann = serve().browser("Ann", gm=True)
    form = ann.get("/form?command=character+add")
    keys = Forms(form.text).forms[-1][1]["f-stats"]
    amounts = ["2" * (it == f"{stat}=") for it in keys]
    press(ann, form, "Record", {"f-name": "Mara", "f-stats-amount": amounts})
    assert gm.json(f"why Mara {stat}")["value"] == 2


def test_rent_is_changed_from_now_on_and_keeps_its_day(gm, ann):
    gm.play("close")
    press(ann, ann.get("/form?command=schedule+add"), "Record", RENT)
    listed = ann.get("/schedules")
    assert "Mara pays 2 gold every week." in words(listed)
    gm.play("advance --days 10")
    press(ann, followed(ann, listed, "Change"), "Record", {"s-amount": "3"})
    assert gold(gm) == 8
    gm.play("advance --days 4")
    assert gold(gm) == 5
    gm.play("undo\nundo\nadvance --days 4")
    assert gold(gm) == 6
    press(ann, followed(ann, listed, "Stop"), "Record")
    gm.play("advance --days 7\nverify")
    assert gold(gm) == 6


def test_a_change_of_rent_can_be_amended_and_voided(gm):
    gm.play("""
        init Crew --game r10
        character add Mara gold=20
        schedule add Rent --every 7 --do "adjust Mara gold=-2"
        advance --days 10
        schedule add Rent --replaces Rent --every 7 --do "adjust Mara gold=-3"
        advance --days 11
    """)
    assert gold(gm) == 20 - 2 - 3 - 3
    gm("amend 5 every=14 --yes")
    assert gold(gm) == 20 - 2 - 3
    gm("void 5 --yes")
    assert gold(gm) == 20 - 2 - 2 - 2
    gm("verify")


def test_coins_are_said_as_coins_and_a_sign_is_refused(gm, serve):
    gm.play("init Crew --game 5e\ncharacter add Mara gold=10")
    ann = serve().browser("Ann", gm=True)
    form = ann.get("/form?command=schedule+add")
    assert "no plus or minus" in words(press(ann, form, "Record", RENT | {"s-amount": "+5"}))
    press(ann, form, "Record", RENT | {"s-amount": "1 gp 5 sp"})
    assert "Mara pays 1 gp 5 sp every week." in words(ann.get("/schedules"))
    gm.play("advance --days 14")
    assert gold(gm) == 7


@pytest.mark.parametrize(
    "line",
    [
        '--every 9 --do "adjust Mara,Odo gold=+2d6"',
        '--every period --do "adjust all gold=-1 wounds=+1"',
        '--on 40 --do "project tick Refit 2"',
        '--every 7 --do "transfer Mara Odo gold=2"',
    ],
)
def test_a_schedule_sent_unchanged_is_the_same_and_as_secret(gm, site, ann, line):
    gm.play(f"schedule add Zzdues {line} --secret")
    (before,) = gm.json("schedule")
    press(ann, followed(ann, ann.get("/schedules"), "Change"), "Record")
    (after,) = (it for it in gm.json("schedule") if it["status"] == "running")
    assert after == before | {"entry": before["entry"] + 1}
    sam = site.browser("Sam")
    assert "Zzdues" not in sam.get("/schedules").text + sam.get("/log").text
