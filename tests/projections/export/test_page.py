"""The page, driven in the system's Chromium."""

import pytest

from tests.browser import serious_faults


def test_a_number_leads_to_the_entries_behind_it(player):
    player.open()
    player.follow("Wounds 2", "Mara, Wounds: 2")
    assert player.listed() == [11, 10, 2]
    assert player.texts(".move") == ["−2\nmakes 2", "−1\nmakes 4", "+5\nmakes 5"]
    player.follow("amended by #29", "Entry 29")
    assert player.listed() == [29, 11, 10]
    player.back()
    player.follow("Mara −1", "Mara, standing with Customs: -1")
    assert player.listed() == [31, 7]
    player.follow("Rope ×3", "Mara, Rope: 3")
    assert player.listed() == [13]
    player.follow("Show the whole log")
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
    assert player.search("#16") == [16, 30]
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
    assert not player.all("#more")[0].is_visible()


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
    filled = """(clock) => {
        const fill = clock.querySelector(".fill");
        return fill && [0, 1, 2, 3, 4, 5].map((segment) => {
            const angle = (segment + 0.5) * Math.PI / 3;
            return fill.isPointInFill(new DOMPoint(30 * Math.sin(angle), -30 * Math.cos(angle)));
        });}"""
    assert refit.evaluate(filled) == [True] * 2 + [False] * 4
    assert (hidden.evaluate(filled), hidden.text_content().strip()) == (None, "?")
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
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_without_scripts_the_sheets_and_the_latest_entries_still_show(player):
    player.open(scripts=False)
    assert player.texts(".sheet .pair .item") == ["Wounds 2", "/9"]
    assert "night in the clinic" in player.texts("#plain .why")
    assert not player.all("#search")[0].is_visible()


def crowd(player):
    names = [f"{letter}{end}" for end in ("ra", "lo", "ne") for letter in "TSRQPONMLKJIHGFEDCBÅ"]
    player.gm.play("\n".join(f"character add {it} wounds=3" for it in names))


def test_a_crowd_is_sorted_indexed_and_folded(player):
    crowd(player)
    player.open()
    assert player.texts(".sheet h3")[:4] == ["Ålo", "Åne", "Åra", "Blo"]
    assert "".join(player.texts(".index a")) == "ABCDEFGHIJKLMNOPQRST"
    assert player.all("#sheets")[0].bounding_box()["height"] < 5 * 740
    player.follow("T")
    player.page.get_by_role("heading", name="Tlo").click()
    player.follow("Wounds 3", "Tlo, Wounds: 3")
    assert player.listed() == [53]


def test_the_focus_goes_to_the_history_and_comes_back(player):
    player.open()
    player.page.get_by_role("link", name="Rope ×3", exact=True).press("Enter")
    player.wait_for("Mara, Rope: 3")
    assert player.texts(":focus") == ["Mara, Rope: 3"]
    player.back()
    assert player.texts(":focus") == ["Rope ×3"]


def test_the_focus_never_hides_under_the_bar(player):
    player.open()
    player.all("#entries a")[-1].focus()
    bar = player.all("nav")[0].bounding_box()["height"]
    for _ in range(25):
        player.page.keyboard.press("Shift+Tab")
        assert player.page.evaluate("document.activeElement.getBoundingClientRect().top") >= bar


def test_a_right_to_left_name_stays_before_its_number(player):
    player.gm.play(
        "character add علي\nfaction add نقابة\nstanding علي نقابة +7\ngive علي حبل --count 4"
    )
    player.open()
    # Each text that has the name, and whether the digits after it are drawn to its right.
    in_order = """(selector) => [...document.querySelectorAll(selector)].flatMap((it) => {
        const walk = document.createTreeWalker(it, NodeFilter.SHOW_TEXT), at = [];
        while (walk.nextNode()) {
            for (const found of walk.currentNode.data.matchAll(/[\\u0600-\\u06ff]+|[47]/g)) {
                const range = new Range();
                range.setStart(walk.currentNode, found.index);
                range.setEnd(walk.currentNode, found.index + 1);
                at.push([/\\d/.test(found[0]), range.getBoundingClientRect().left]);
            }
        }
        const [name, digit] = at.slice(-2);
        return digit?.[0] && !name[0] ? [name[1] < digit[1]] : [];
    })"""
    for selector, count in ((".sheet .item", 2), (".faction .item", 1), (".change a", 2)):
        assert player.page.evaluate(in_order, selector) == [True] * count


@pytest.mark.parametrize(("dark", "crowded"), [(False, True), (True, False)])
def test_it_is_accessible_and_easy_to_tap(player, dark, crowded):
    player.gm.play("character retire Inés\nproject abandon Refit")
    if crowded:
        crowd(player)
    player.open("", dark=dark)
    player.follow("Inés +1,200", "Inés, standing with Dock Union: 1,200")
    assert serious_faults(player.page) == []
    small = """[...document.querySelectorAll("a, button, input, summary")].filter((it) => {
        const box = it.getBoundingClientRect();
        return it.checkVisibility() && Math.min(box.width, box.height) < 43.9;
    }).map((it) => it.outerHTML)"""
    assert player.page.evaluate(small) == []
