"""The page, driven in the system's Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from selenium.webdriver import Chrome, ChromeOptions, ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def chromium(unavailable, tmp_path_factory):
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        unavailable("needs chromium and chromedriver")
    options = ChromeOptions()
    # With both paths given, Selenium downloads nothing.
    options.binary_location = program
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    profile = f"--user-data-dir={tmp_path_factory.mktemp('chromium')}"
    for flag in (*FLAGS, profile, *["--no-sandbox"] * is_root):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with Chrome(options, ChromeService(driver)) as browser:
        yield browser


class Player:
    """Reads the page on a phone."""

    def __init__(self, gm, browser):
        self.gm, self.browser = gm, browser

    def open(self, options="--public", scripts=True):
        self.gm(f"export page.html {options}")
        phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.browser.get(Path("page.html").absolute().as_uri())

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [it.text for it in self.all(selector)]

    def follow(self, text, heading):
        link = self.browser.find_element(By.LINK_TEXT, text)
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", link)
        link.click()
        WebDriverWait(self.browser, 30).until(lambda _: self.texts("#focus b") == [heading])

    def search(self, text):
        [box] = self.all("#search")
        box.clear()
        box.send_keys(text)
        return self.listed()

    def listed(self):
        script = "return [...document.querySelectorAll('#entries .id')].map(it => it.textContent)"
        return [int(it[1:]) for it in self.browser.execute_script(script)]


@pytest.fixture
def player(played, chromium):
    yield Player(played, chromium)
    # A script's error would be here, and so would any attempt to fetch something.
    assert chromium.get_log("browser") == []


def test_a_number_leads_to_the_entries_behind_it(player):
    player.open()
    player.follow("Wounds 2/9", "Mara, Wounds: 2")
    assert player.listed() == [11, 10, 2]
    assert player.texts(".move") == ["−2\nmakes 2", "−1\nmakes 4", "+5\nmakes 5"]
    player.follow("amended by #29", "Entry 29")
    assert player.listed() == [29, 11, 10]
    player.browser.back()
    player.follow("Mara −1", "Mara, standing with Customs: -1")
    assert player.listed() == [31, 7]
    player.follow("Rope ×3", "Mara, Rope: 3")
    assert player.listed() == [13]
    player.follow("Show the whole log", "")
    assert player.listed() == list(range(32, 0, -1))


def test_two_projects_of_one_name_keep_their_own_entries(player):
    player.gm.play("project tick Refit +4\nproject add Refit --target 3\nproject tick Refit +1")
    player.open()
    player.follow("6 of 6", "Refit, progress: 6")
    assert player.listed() == [33, 12]
    player.follow("1 of 3", "Refit, progress: 1")
    assert player.listed() == [35]


def test_the_log_is_searched_whatever_the_case_or_accents(player):
    player.open()
    assert player.search("CLINIC ines") == [10]
    assert player.search("#16") == [30, 16]
    assert player.texts(".struck .why") == ["a slip of the pen"]
    assert player.search("zephyr") == []
    assert player.texts("#count") == ["Found in 0 entries of 32."]


def test_a_long_log_is_drawn_a_screenful_at_a_time(player, monkeypatch):
    monkeypatch.setattr("projections.export.page._BLOCK", 25)
    player.gm.play("note Rain\n" * 40)
    player.open()
    assert player.listed() == list(range(72, 22, -1))
    player.all("#more")[0].click()
    assert player.listed() == list(range(72, 0, -1))
    assert not player.all("#more")[0].is_displayed()


def test_older_finished_projects_and_threads_are_left_to_the_log(player, monkeypatch):
    monkeypatch.setattr("projections.export.page.cards._MOST_FINISHED", 7)
    for job in range(9):
        player.gm.play(f"project add Job{job} --target 1\nproject tick Job{job} +1")
        player.gm(f"thread add Debt{job}")
        player.gm(f"thread resolve {player.gm.head()}")
    player.open()
    assert player.texts("summary") == [
        "7 finished, and 2 older in the log",
        "7 resolved, and 2 older in the log",
    ]
    player.all("#projects summary")[0].click()
    assert player.texts(".project h3") == [
        "Refit",
        "Storm",
        *(f"Job{it}" for it in range(8, 1, -1)),
    ]
    assert player.search("Job0") == [34, 33]


def test_a_clock_is_filled_as_far_as_its_progress(player):
    player.open()
    refit, hidden = player.all(".clock")
    filled = """
        const fill = arguments[0].querySelector(".fill");
        return fill && [0, 1, 2, 3, 4, 5].map((segment) => {
            const angle = (segment + 0.5) * Math.PI / 3;
            return fill.isPointInFill(new DOMPoint(30 * Math.sin(angle), -30 * Math.cos(angle)));
        });"""
    assert player.browser.execute_script(filled, refit) == [True] * 2 + [False] * 4
    assert (player.browser.execute_script(filled, hidden), hidden.text) == (None, "?")
    assert len(player.all(".chart .line")) == 3


def test_text_stays_text_and_fits_a_phone(player):
    text = "</script><!-- <img src=x onerror=alert(1)> \"{{7*7}}' &amp; " + "W" * 120
    for command in ("character add", "faction add", "thread add", "give Mara", "note"):
        player.gm([*command.split(), text, "--why", text, "--by", text])
    player.gm(["project", "add", text, "--target", "3"])
    player.gm(["standing", text, text, "+1"])
    player.open("")
    assert player.all("img") == []
    for place in (".sheet h3", ".sheet .item", ".project h3", ".faction h3", "#threads p", ".why"):
        assert text in player.texts(place)
    assert player.browser.execute_script("return document.documentElement.scrollWidth") <= 360


def test_without_scripts_the_sheets_and_the_latest_entries_still_show(player):
    player.open(scripts=False)
    assert "Wounds 2/9" in player.texts(".sheet .item")
    assert "night in the clinic" in player.texts("#plain .why")
    assert not player.all("#search")[0].is_displayed()
