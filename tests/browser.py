"""Real servers on loopback, and real browsers to look at them with."""

import json
import shutil
import subprocess
from contextlib import contextmanager

from tests.driver import PROGRAM

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}


@contextmanager
def running_server(location, port=0):
    """Yields the process, and what it printed: `url`, and the GM's `link`."""
    words = ["serve", "-c", str(location), "--port", str(port), "--no-browser", "--json"]
    process = subprocess.Popen([*PROGRAM, *words], stdout=subprocess.PIPE, text=True)
    try:
        yield process, json.loads(process.stdout.readline())
    finally:
        process.terminate()
        process.wait(20)
        process.stdout.close()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


def new_page(browser, size=PHONE, dark=False):
    """With cookies of its own. `page.problems` gathers script errors and what the policy blocks."""
    scheme = "dark" if dark else "light"
    context = browser.new_context(viewport=size, color_scheme=scheme, has_touch=size is PHONE)
    page = context.new_page()
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    page.on("console", lambda it: "Security Policy" in it.text and page.problems.append(it.text))
    return page


def signed_in(browser, link, size=PHONE, dark=False):
    page = new_page(browser, size, dark)
    page.goto(link)
    page.get_by_role("button", name="Join").click()
    page.wait_for_url(lambda url: "/join" not in url)
    return page


def serious_faults(page):
    """What axe finds, and whether the page is wider than its screen."""
    from axe_playwright_python.sync_playwright import Axe

    faults = [
        f"{it['id']}: {it['nodes'][0]['html'][:200]}"
        for it in Axe().run(page).response["violations"]
        if it["impact"] in ("serious", "critical")
    ]
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return faults + ["it scrolls sideways"] * too_wide
