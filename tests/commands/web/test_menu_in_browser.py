import shutil

from tests.browser import chromium, running_server, serious_faults, signed_in


def test_a_gm_invites_copies_and_downloads(gm, unavailable):
    if not shutil.which("chromium"):
        unavailable("Chromium is not installed")
    campaign = gm.json("demo")["campaign"]
    with running_server(campaign) as (_, printed), chromium() as browser:
        page = signed_in(browser, printed["link"])
        page.context.grant_permissions(["clipboard-read"])

        def look():
            for scheme in ("dark", "light"):
                page.emulate_media(color_scheme=scheme)
                assert serious_faults(page) == []

        for path in ("/recap", "/recap?chat=1", "/menu", "/members"):
            page.goto(printed["url"] + path)
            look()
        page.get_by_role("button", name="Invite Sam").click()
        page.get_by_role("button", name="Copy the link").click()
        look()
        link = page.evaluate("navigator.clipboard.readText()")
        sam = signed_in(browser, link)
        sam.goto(printed["url"] + "/downloads")
        with sam.expect_download() as download:
            sam.get_by_role("link", name="Workbook").click()
        assert download.value.suggested_filename == "tern-quay.xlsx"
        page.goto(printed["url"] + "/members")
        page.get_by_role("link", name="Remove Sam").click()
        look()
        assert page.problems == []
