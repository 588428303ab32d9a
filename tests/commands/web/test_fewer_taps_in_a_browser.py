"""Rent, the odds by the button, a lost network, and Back past a refusal."""

import pytest

from tests.browser import DESKTOP, PHONE, running_server, serious_faults, signed_in
from tests.commands.web.conftest import CREW


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "laptop"])
def test_nothing_typed_is_lost(gm, browser, size):
    from playwright.sync_api import expect

    gm.play(CREW + "rules set dice=stand-in")
    with running_server("crew.campaign") as (_, said):
        page, root = signed_in(browser, said["link"], size), said["url"].rstrip("/")
        page.goto(root + "/form?command=do+heal&who=Mara")
        expect(page.locator("#gist .chances")).to_be_in_viewport(ratio=1)
        expect(page.locator("#gist")).to_contain_text("6 → 5")

        page.goto(root + "/record")
        page.get_by_role("searchbox").fill("wages")
        page.get_by_role("link", name="Add a schedule").press("Enter")
        page.get_by_label("Name", exact=True).fill("Rent")
        page.get_by_label("Mara").press("Space")
        amount = page.get_by_label("How much")
        amount.fill("+2")
        amount.press("Enter")
        expect(page.locator("#refusal")).to_be_focused()
        amount.fill("2")
        expect(page.locator("#gist")).to_have_text("Mara pays 2 gold every week.")

        page.context.set_offline(True)
        amount.press("Enter")
        expect(page.locator("#no-network")).to_contain_text("What you typed is still here")
        page.get_by_role("link", name="Log").click()
        expect(page.locator("#no-network")).to_contain_text("tap again")
        faults = serious_faults(page)
        page.context.set_offline(False)
        amount.press("Enter")
        page.wait_for_url("**/receipt?*")

        page.go_back()
        expect(amount).to_have_value("2")
        page.get_by_role("button", name="Record").click()
        page.get_by_role("link", name="Schedules").click()
        expect(page.get_by_text("Mara pays 2 gold every week.")).to_have_count(1)
        assert faults + serious_faults(page) + page.problems == []
        page.context.close()


def test_back_past_a_refusal_finds_the_purse_as_it_was_sent(gm, browser):
    from playwright.sync_api import expect

    gm.play(CREW)
    with running_server("crew.campaign") as (_, said):
        page = signed_in(browser, said["link"])
        page.goto(said["url"].rstrip("/") + "/purse?who=Mara")
        page.get_by_label("What for").fill("Tea")
        amount = page.locator("[name=amount]")
        for typed in ("+3", "3"):
            amount.fill(typed)
            page.get_by_role("button", name="Spend").click()
            if typed == "+3":
                expect(page.get_by_role("alert")).to_contain_text("no plus or minus")
        page.wait_for_url("**/receipt?*")
        page.go_back()
        expect(amount).to_have_value("3")
        page.get_by_role("button", name="Spend").click()
        page.wait_for_url("**/receipt?*")
        assert gm.json("why Mara gold")["value"] == 7
        page.context.close()
