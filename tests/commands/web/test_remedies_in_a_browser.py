import shutil

from tests.browser import chromium, running_server, serious_faults, signed_in
from tests.commands.web.conftest import CREW


def test_a_remedy_leads_back_to_the_form_as_it_was(gm, unavailable):
    if not shutil.which("chromium"):
        unavailable("Chromium is not installed")
    gm.play(CREW)
    with running_server("crew.campaign") as (_, served), chromium() as browser:
        page = signed_in(browser, served["link"])
        page.goto(f"{served['url']}/form?command=advance&days=3")
        page.locator("#preview").get_by_text("Period 1 is still open").wait_for()
        page.get_by_text("Reason and secrecy").click()
        page.get_by_label("Reason", exact=True).fill("the long thaw")
        assert serious_faults(page) == []
        page.get_by_role("link", name="Close the period").click()
        page.get_by_role("button", name="Record", exact=True).click()
        page.get_by_text("Recorded as entry").wait_for()
        page.get_by_role("link", name="Back to what you were doing").click()
        assert page.get_by_label("Reason", exact=True).input_value() == "the long thaw"
        page.get_by_role("button", name="Record", exact=True).click()
        page.get_by_text("Recorded as entry").wait_for()
        assert gm.json("show 8")["fields"] == {"days": "3"}

        page.goto(f"{served['url']}/form?command=project+tick&project=Refit&change=2")
        page.wait_for_selector("progress")
        page.goto(f"{served['url']}/form?command=transfer&who=Mara&to=Odo&thing=gold%3D99")
        page.get_by_role("link", name="Go to “Override”").click()
        assert page.evaluate("document.activeElement.name") == "override"
        assert page.problems == []
