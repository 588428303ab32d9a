"""A GM's week on a phone, with script."""

from tests.browser import running_server, serious_faults, signed_in
from tests.commands.web.conftest import CREW


def in_both_schemes(page):
    faults = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        faults += serious_faults(page)
    return faults


def test_forms_follow_their_fields_and_record(gm, browser):
    from playwright.sync_api import expect

    gm.play(CREW + "rules set dice=stand-in\nshop add Lamp --price gold=6")
    with running_server("crew.campaign") as (_, said):
        page = signed_in(browser, said["link"])
        page.goto(said["url"].rstrip("/") + "/record")
        faults = in_both_schemes(page)
        page.get_by_role("searchbox").fill("lower number")
        page.get_by_role("link", name="Raise or lower a number").click()
        page.get_by_label("Mara").check()
        for _ in range(2):
            page.get_by_role("button", name="Gold now 10: one less").click()
        expect(page.locator("#preview")).to_contain_text("gold 10 → 8")
        faults += in_both_schemes(page)
        page.get_by_role("button", name="Record").click()
        expect(page.get_by_role("link", name="gold 10 → 8")).to_be_visible()

        page.get_by_role("link", name="Record something else").click()
        page.get_by_role("link", name="Heal").click()
        page.get_by_label("Mara").first.check()
        expect(page.locator(".odds-bars rect")).to_have_count(5)
        faults += in_both_schemes(page)
        page.get_by_role("button", name="Roll and record").click()
        expect(page.get_by_text("Rolled by the ledger")).to_be_visible()
        assert faults + in_both_schemes(page) + page.problems == []
        page.context.close()
