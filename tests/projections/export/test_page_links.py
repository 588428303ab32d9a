"""Finding one's way around the exported page."""

from pathlib import Path

import pytest


def test_a_former_name_leads_to_the_sheet_and_its_entries(player):
    player.gm("character rename Mara Zara")
    player.open()
    assert player.search("Mara") == player.search("Zara") != []
    player.search("Mara")
    player.follow("Zara (once Mara) ›")
    assert player.texts(":focus") == ["Zara Sam"]


@pytest.mark.parametrize("options", ["--public", "--as Sam"])
def test_a_name_that_was_secret_or_taken_back_is_not_in_the_page(played, options):
    played.play(
        """character add Qqfirst --secret
        character rename Qqfirst Stranger
        reveal 33
        character rename Mara Qqsecond --secret
        character rename Qqsecond Zara
        character rename Inés Qqthird
        undo
        character add Qqfourth
        amend 40 name=Abe --yes"""
    )
    played(f"export page.html {options}")
    html = Path("page.html").read_text("utf-8")
    assert "Qq" not in html.partition('id="given">')[2].partition("</script>")[0]
    assert '"former":["Mara"]' in html


def test_undone_and_restored_entries_link_to_their_corrections(player):
    player.gm.play("adjust Mara xp=+1\nundo\nredo\nadjust Mara xp=+2\nundo")
    player.open(at="#entry-33")
    assert player.listed() == [33, 35, 34]
    tags = "#entries > li:first-child .stamp a"
    assert player.texts(tags) == ["undone by #34", "restored by #35"]
    player.open(at="#entry-36")
    assert player.texts(tags) == ["undone by #37"]
    assert player.page.input_value("#share input") == player.page.url
    player.page.get_by_role("button", name="Copy link").click()
    assert player.texts("#share button") == ["Copied"]


def test_words_have_a_history_and_back_returns_to_the_sheet(player):
    player.gm.play("stat define motto --text\nset Mara motto=Onward\nset Mara motto=Home")
    player.gm.play("shop add Rope --price xp=1\nschedule add Rent --every 7 --do 'note Rent'")
    player.open()
    log = player.all("nav a")[-1].bounding_box()
    assert log["x"] + log["width"] <= 360
    link = player.page.get_by_role("link", name="Motto: Home")
    link.scroll_into_view_if_needed()
    top = player.page.evaluate("scrollY")
    link.click()
    player.wait_for("Mara, Motto: Home")
    assert player.listed() == [35, 34]
    player.back()
    player.page.wait_for_function("(top) => scrollY === top", arg=top)
