"""The page's histories, addresses and search, beside `why`, `show` and `log`."""

from pathlib import Path

import pytest

from projections.history.words import has_words
from tests.projections.export.readers import Page


@pytest.mark.parametrize("options", ["", "--public", "--as Sam"])
def test_a_history_has_what_why_lists(player, options):
    gm = player.gm
    gm.play("adjust Mara xp=+1\nundo\nadjust Mara xp=+2\namend 35 who=Inés --yes")
    gm.play("adjust Mara xp=+3\nvoid 37 --yes\ngive Mara Rope --count 2\nundo")
    why = gm.json(f"why Mara xp {options}")
    assert [it["entry"] for it in why["struck"]] == [33, 35, 37]
    player.open(options)
    player.follow("XP 4", "Mara, XP: 4")
    assert player.listed() == [37, 35, 33, 27]
    assert player.texts(".move s") == ["+3", "+2", "+1"]
    assert player.texts("#count") == ["From 1 entry, newest first. 3 entries no longer count."]
    player.follow("Rope ×3", "Mara, Rope: 3")
    # Players are not told what an undone entry gave.
    expected = ([13], []) if options else ([39, 13], ["+2"])
    assert (player.listed(), player.texts(".move s")) == expected


def test_an_entry_opens_on_itself_with_its_first_version(player):
    player.open(at="#entry-10")
    assert player.listed()[0] == 10
    assert 29 in player.listed()
    assert 0 < player.all("#entries > li")[0].bounding_box()["y"] < 370
    first = player.gm.json("show 10 --public")["original"]["summary"]
    assert player.texts(".first")[0].startswith(f"At first: {first}")


@pytest.mark.parametrize("options", ["--public", "--as Sam"])
def test_earlier_versions_and_names_give_no_secret_away(played, options):
    played.play(
        """give Mara Rope --count 613 --secret
        void 33 --yes
        adjust Mara xp=+1 --why "Zephyr paid"
        amend 35 why=wages --yes
        note "Zephyr is here"
        amend 37 secret=true text=Quiet --yes
        standing Mara Zephyr +777
        void 39 --yes"""
    )
    played(f"export page.html {options}")
    page = Page("page.html")
    assert not [it for it in page.entries if it["entry"] in (33, 39) and "once" in it]
    assert "Zephyr" not in page.html


def test_a_maximum_has_its_own_history(player):
    player.gm("adjust Mara max-wounds=+1")
    player.open()
    player.all(".pair a")[1].click()
    assert player.listed() == [33, 2]
    assert player.texts(".move") == ["+1\nmakes 10", "+9\nmakes 9"]


def test_a_number_keeps_its_address(player):
    player.gm('give Mara "Søren\'s 50% (old) map"')
    player.open()
    player.follow("Søren's 50% (old) map", "Mara, Søren's 50% (old) map: 1")
    address = "#" + player.page.url.partition("#")[2]
    player.gm.play("character add Abe luck=2\ngive Mara Axe\ncharacter rename Mara Zara")
    player.open(at=address)
    assert (player.texts("#focus b"), player.listed()) == (["Zara, Søren's 50% (old) map: 1"], [33])
    player.open(at="#why-6")
    assert (player.texts("#focus b"), player.listed()) == (["No such number"], [])


def test_back_keeps_the_search_and_the_place(player):
    player.open()
    found = player.search("Mara")
    last = player.all("#entries .id")[-1]
    last.scroll_into_view_if_needed()
    top = player.page.evaluate("scrollY")
    last.click()
    player.wait_for("Entry 2")
    player.back()
    assert (player.page.input_value("#search"), player.listed()) == ("Mara", found)
    player.page.wait_for_function("(top) => scrollY === top", arg=top)


def test_a_name_finds_what_the_log_finds(player):
    gm = player.gm
    names = {
        "al": "Al",
        "soren": "Søren",
        "lukasz": "Łukasz",
        "O’Brien": "O'Brien",
        "GAUSS": "Gauß",
    }
    for name in names.values():
        gm(["character", "add", name])
        gm(["thread", "add", "A debt falls due", "--who", name])
        gm(f"thread resolve {gm.head()}")
        gm(["project", "tick", "Storm", "+1", "--who", name])
        gm(["adjust", name, "xp=+1"])
        gm("undo")
    gm.play("note 'Also a tale'\ncharacter add 李明\nnote 昨天李明来了")
    player.open("")
    for typed, name in names.items():
        logged = [it["entry"] for it in gm.json(f'log --all --who "{name}"')]
        assert len(logged) >= 5
        assert player.search(typed) == logged[::-1]
    assert len(player.search("李明")) == 2
    assert player.search("clin") == [10]


def test_the_served_search_takes_words_the_same_way():
    said = ["Søren heals Łukasz", None, "O'Brien’s (old) map", "昨天李明来了"]
    for typed in ("soren LUKASZ", "O’Brien", "(old)", "李明"):
        assert has_words(typed, said)
    for typed in ("al", "luk", "soren mara"):
        assert not has_words(typed, said)


def test_the_shared_cards_have_no_inline_style(played):
    played("export page.html --gm")
    assert "style=" not in Path("page.html").read_text("utf-8")
