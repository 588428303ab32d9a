import pytest

from tests.ledger.games.claims import changing_hands, claims, gms


@pytest.fixture(autouse=True)
def period(gm):
    gm("open --cycles 4")


def test_what_the_book_prices_is_no_claim(gm):
    assert claims("train-skill", "Bex", "engineering", teacher="none") == set()
    assert claims("learn-skill", "Bex", "law") == claims("train-trait", "Bex", "wisdom") == set()
    assert claims("treat", "Ansa", tier=2, cost=2000, days=4) == set()
    assert claims("mission", "Ansa", "Guild", length="extended") == set()
    assert claims("promote", "Ansa", "Guild", cycles=2) == set()
    assert claims("keep-contact", "Ansa", "Guild", cost=200) == set()
    assert claims("spend", "Ansa", 300, on="rent", days=1) == claims("maintain", "Ansa") == set()
    assert gms("mission") == {"standing", "pay"}
    assert changing_hands() == {"credits"}


def test_what_the_book_leaves_to_the_gm_is_a_claim_even_left_out(gm):
    assert claims("augment", "Ansa", "Eye") == claims("buy-ship", "Ansa", "Ark") == {"cost"}
    assert claims("degree", "Ansa", "All", skills="law,history") == {"cost", "skills"}
    assert claims("learn-technique", "Ansa", "Feint") == {"points"}
    assert claims("favour", "Ansa", "Guild") == {"standing"}
    assert claims("maintain", "Ansa", service="overhaul") == {"cost"}
    assert claims("craft", "Bex", "Gun") == claims("create", "Bex", "Song") == {"td"}
    best = claims("train-skill", "Bex", "engineering", teacher="exceptional", group=3)
    assert best == {"teacher", "group"}


def test_a_check_takes_the_skills_that_the_book_names(gm):
    gm("rules set usual-td=7")
    gm("set Bex gold=3 brawling=3")
    assert claims("research", "Bex", "Lanes", skill="engineering") == set()
    for other in ("credits", "level", "gold", "brawling", "persuasion", "9"):
        assert claims("research", "Bex", "Lanes", skill=other) == {"skill"}
    assert claims("find-teacher", "Bex", "law", skill="medicine") == {"skill"}
    assert claims("train-skill", "Bex", "brawling") == set()
    assert claims("train-skill", "Bex", "gold") == {"skill"}


def test_the_gm_can_settle_a_td_ahead(gm):
    assert claims("research", "Bex", "Lanes") == {"td"}
    gm("rules set usual-td=9")
    assert claims("research", "Bex", "Lanes") == set()
    assert "at TD 9" in gm("do research Bex Lanes --dice 8").text
    # The book's range for a contact ends at 8.
    assert "at TD 8" in gm("do make-contact Bex Pell --dice 5").text
    gm("do start-business Ansa Stall --total 9")
    assert "at TD 9" in gm("do manage-business Ansa Stall --dice 5").text


def test_a_full_rest_is_a_claim_until_there_is_shelter(gm):
    assert claims("rest", "Ansa") == {"conditions"}
    assert claims("rest", "Ansa", conditions="partial") == set()
    gm("rules set shelter=full")
    assert claims("rest", "Ansa") == set()
    gm("close")
    assert claims("rest", "Ansa", conditions="partial") == {"conditions"}
    assert claims("rest", "Ansa", conditions="none", hours=24) == set()


def test_field_medicine_needs_a_real_medic_and_supplies(gm):
    gm.play("""
        give Bex Medkit
        give Bex Medal
        condition add Bex Limp --kind permanent
    """)
    assert claims("long-care", "Bex", days=3, supplies="Medkit") == set()
    assert claims("surgery", "Bex") == claims("surgery", "Bex", supplies="Medal") == {"supplies"}
    assert claims("stabilise", "Ansa", medicine=9, die=20) == {"medicine", "die"}
    assert claims("treat", "Bex", only="Limp") == {"only"}


def test_a_failure_is_not_tried_again_for_nothing(gm):
    assert claims("find-teacher", "Bex", "law") == set()
    gm("do find-teacher Bex law --result failure")
    assert claims("find-teacher", "Bex", "law") == {"subject"}
    gm("do spend all 0 --on travel --days 25")
    gm("do investigate Bex Courier --result failure")
    gm("do train-trait Ansa wisdom")
    assert claims("pause", "Bex") == claims("pause", "Ansa", after=0) == {"after"}
    assert claims("pause", "Ansa") == set()


@pytest.mark.parametrize(
    ("line", "field"),
    [("craft Bex Gun", "td"), ("create Bex Song", "td"), ("augment Bex Eye", "cost")],
)
def test_a_figure_that_only_the_gm_has_is_asked_for_last(gm, line, field):
    result = gm.attempt(f"do {line} --json")
    assert result.status == 2
    assert '"figure-needed"' in result.text
    assert f'"field": "{field}"' in result.text
    gm("close")
    assert "No downtime period" in gm.fails(f"do {line}", 1)
