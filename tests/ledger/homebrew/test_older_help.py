"""A campaign that keeps an older copy of a shipped game is given its reworded help."""

from ledger.engine.decision import specs
from ledger.games import shipped_text
from ledger.rulebook.rulebook import Rulebook

OLDER = (
    shipped_text("5e")
    .replace("Do it again to carry on.", "The same line carries on later.")
    .replace("If left out, 1.", "[default: 1]")
    .replace("in a day and for 25 gp.", "at the temple.")
)


def test_former_help_gives_way_and_a_gms_own_stays():
    rules = Rulebook("5e", (("5e", OLDER),))
    assert rules.help_of("do enchant") == "Make a magic item. Do it again to carry on."
    assert rules.decision("do enchant").__doc__ == "Make a magic item. Do it again to carry on."
    days = specs(rules.decision("do research"))["days"]
    assert days.help == "The days that it takes. If left out, 1."
    assert rules.help_of("do brew") == "Brew a Potion of Healing, at the temple."
