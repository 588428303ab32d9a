import pytest

from commands.service import Actor, Service
from commands.service.forms.refusals import refusal_of
from commands.web.remedies import notice
from ledger.errors import Refused
from ledger.messages.parts import command, field
from tests.commands.web.conftest import CREW
from tests.commands.web.pressing import words


def told(advice, gm):
    with Service.open("crew.campaign", Actor("Sam", gm)) as service:
        return notice(refusal_of(service, Refused("No.", advice, "some-rule")))


def test_advice_is_given_only_to_those_who_can_follow_it(gm):
    gm.play(CREW)
    for advice in (f"Use {command('close')}.", f"Give {field('override')}."):
        assert told(advice, gm=True).advice == advice
        assert told(advice, gm=False) == ("No.", "Ask your GM.", None, "")
    assert told(command("sheet", {"who": "Mara"}), gm=False).button.address == "/sheet?who=Mara"
    assert told(f"Run {command('verify')}.", gm=True) == ("No.", "", None, "")


def test_a_remedy_fills_in_what_is_known_and_no_blank(gm):
    gm.play(CREW)
    advice = command("set", {"who": "Mara", "stats": {"STAT": "N"}})
    assert told(advice, gm=True).button == ("Set a number", "/form?who=Mara&command=set")


@pytest.mark.parametrize("back", ["//elsewhere", "/\\elsewhere", "javascript:x", "/\t/elsewhere"])
def test_the_way_back_stays_on_the_site(site, back):
    kim, button = site.browser("Kim", gm=True), "Back to what you were doing"
    assert button in words(kim.get("/receipt", params={"entry": 2, "back": "/shop"}))
    assert button not in words(kim.get("/receipt", params={"entry": 2, "back": back}))
