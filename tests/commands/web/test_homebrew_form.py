"""A homebrew action's form, with each of the newer kinds of option."""

from pathlib import Path

from tests.commands.web.test_forms import send, stat, words

STALL = """
[stats]
silver = { coins = "gp=1,sp=0.1" }
[actions.stall]
help = "Keep a stall."
options.stake = { type = "amount", required = true }
options.skill = { type = "stat", default = "wounds" }
options.helpers = { type = "characters" }
roll = { sides = 4, explode = true, bonus = "skill" }
bands.slow = {}
bands.brisk.least = "6 - count(helpers)"
bands.brisk.effects = [{ stat = "silver", by = "stake * total" }]
"""


def test_it_takes_coins_helpers_and_dice_that_explode(gm, site):
    Path("stall.toml").write_text(STALL)
    gm("rules add stall.toml")
    typed = {"f-stake": "1gp 5sp", "f-helpers": "Odo", "f-dice": "4,1"}
    answer = send(site.browser("Ann", gm=True), "do stall", typed, who="Mara")
    assert answer.url.path == "/receipt", words(answer)
    assert "Brisk" in words(answer)
    # 4 + 1 and Mara's 3 wounds, at 1.5 each.
    assert stat(gm, "Mara", "silver") == 12
