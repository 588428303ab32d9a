"""What only script does: following a changed request, and keeping a half-typed purse line."""

from tests.browser import running_server, signed_in
from tests.commands.web.test_own_books import TOWN


def test_typing_is_previewed_and_outlasts_a_new_entry(gm, browser):
    from playwright.sync_api import expect

    gm.play(TOWN + "request do recuperate Ada --bonus 0 --by Ann")
    with running_server("crew.campaign") as (_, said):
        page, site = signed_in(browser, said["link"]), said["url"].rstrip("/")
        page.goto(f"{site}/requests/change?request=1")
        # DC 15 takes a 15 or more, and with +4 an 11.
        expect(page.locator("#preview")).to_contain_text("30.0%")
        page.get_by_placeholder("or a number").fill("4")
        expect(page.locator("#preview")).to_contain_text("50.0%", timeout=20_000)

        page.goto(f"{site}/sheet?who=Ada")
        page.get_by_label("Amount").fill("3 gp")
        page.get_by_label("What for").fill("Tea")
        page.get_by_label("What for").press("Enter")
        page.get_by_label("What for").blur()
        gm("adjust Ada gold=+11")
        expect(page.locator(".purse")).to_contain_text("111 gp", timeout=20_000)
        expect(page.get_by_label("Amount")).to_have_value("3 gp")
        page.get_by_role("button", name="Gain").click()
        page.get_by_text("Recorded as entry").wait_for()
        page.go_back()
        page.get_by_label("Amount").fill("3 gp")
        page.get_by_label("What for").fill("Tea")
        page.get_by_role("button", name="Send it a second time").click()
        page.get_by_text("Recorded as entry").wait_for()
        assert page.problems == []
        page.context.close()
    assert gm.json("sheet Ada")["stats"]["gold"] == 117
