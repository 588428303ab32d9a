from pathlib import Path

from tests.commands.web.pressing import words
from tests.projections.state.test_declared_stats import GAME


def test_pages_show_and_offer_a_game_s_own_stats(gm, serve):
    Path("heists.toml").write_text(GAME)
    gm("init Crew --game blank")
    gm("rules add heists.toml")
    gm.play("character add Ash climb=2 stress=5 --player Sam\nfaction add Eels\nopen")
    site = serve()
    sam, boss = site.browser("Sam"), site.browser("Kim", gm=True)
    assert "Stress 5 /9" in words(sam.get("/sheet?who=Ash"))
    party = words(sam.get("/party"))
    assert "Heat 0 /6" in party
    assert "Reach 0" in party
    assert "Suspicion" not in party
    why = boss.get("/why?who=Ash&stat=edge").text
    assert "climb + sneak + backing" in why
    assert "Climb 2" in why
    assert "Change it" not in why
    form = sam.get("/form?command=do+scout&who=Ash").text
    assert 'value="sneak"' in form
    assert 'value="stress"' not in form
    form = boss.get("/form?command=adjust&who=Ash").text
    assert "Climb" in form
    assert "Edge" not in form
