import shutil

from commands.web.past import PAGES
from tests.commands.web.conftest import CREW
from tests.commands.web.test_folders import ADDRESSES, host, joined  # noqa: F401


def test_the_past_stays_within_its_own_campaign(gm, host):  # noqa: F811
    gm.play(CREW)
    kit = joined(host(), "crew", gm.json("invite Kit --gm")["link"])
    shutil.copy("crew.campaign", "copy.campaign")
    then = kit.get("/c/crew/past?point=3")
    assert "As it stood after entry 3" in then.text
    for answer in (then, kit.get("/c/crew/replay?step=3"), kit.get("/c/crew/compare")):
        found = ADDRESSES.findall(answer.text)
        assert any(it.startswith("/c/crew/at/") for it in found)
        assert [it for it in found if not it.startswith(("/c/crew", "/static/"))] == []
    assert 'href="/c/crew/grid">Back to today' in then.text
    assert {kit.get(f"/c/copy/at/3{it}").status_code for it in PAGES} == {401}
