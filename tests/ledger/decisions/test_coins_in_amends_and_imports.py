from pathlib import Path

from tests.ledger.decisions.test_coins import inn, purse, with_a_stray_stat

__all__ = ["inn"]


def test_an_amend_in_coins_replaces_the_amount(inn):
    inn("adjust Ada gold=-5 level=1")
    inn("amend 4 gp=-2 sp=-5 --yes")
    assert (purse(inn), inn.stat("Ada", "level")) == (8, 1)


def test_an_amend_takes_a_stray_stat_away(inn):
    with_a_stray_stat()
    inn("amend 4 gp=7 --yes")
    assert purse(inn) == 17.5


def test_columns_of_coins_are_one_purse(inn):
    Path("crew.csv").write_text("Name,GP,SP\nCy,12,5\n")
    assert "counted as coins" in inn("import roster crew.csv --yes").text
    assert purse(inn, "Cy") == 12.5
    Path("crew.csv").write_text("Name,GP,SP\nCy,12,7\n")
    inn("import roster crew.csv --yes")
    assert purse(inn, "Cy") == 12.7
