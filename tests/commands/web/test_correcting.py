import pytest

from commands.web.pages import revealing
from tests.commands.web.pressing import press, words


@pytest.fixture
def kim(site):
    return site.browser("Kim", gm=True)


def test_an_amend_is_previewed_and_sends_only_what_was_changed(gm, kim):
    gm("adjust Mara gold=+4 wounds=-1 --why loot")
    form = kim.get("/correct?entry=2&how=amend")
    assert "Nothing has been changed" in words(press(kim, form, "Preview"))

    preview = press(kim, form, "Preview", {"f-name": "Marra", "correction-why": "a typo"})
    assert gm.head() == 7
    press(kim, preview, "Amend entry 2", follow=False)
    made = gm.json("show 8")
    assert (made["summary"], made["why"]) == ("Amends entry 2: name “Mara” → “Marra”", "a typo")
    assert made["by"] == "Kim"


@pytest.mark.parametrize(
    "line",
    [
        "adjust Mara gold=+4 wounds=-1",
        "set Mara gold=3",
        "do heal Mara --facility 2 --result success",
        "give Mara Rope",
        "transfer Mara Odo gold=2",
        "project tick Refit 2",
        "note 'One, and two' --why 'so it goes'",
        "rules set self-serve=heal",
    ],
)
def test_an_untouched_form_changes_nothing(gm, kim, line):
    gm(line)
    assert "Nothing has been changed" in words(press(kim, kim.get("/correct?entry=7"), "Preview"))


def test_a_field_changed_after_the_preview_is_previewed_again(gm, kim):
    gm("project tick Refit 2")
    preview = press(kim, kim.get("/correct?entry=4"), "Preview", {"f-target": "8"})
    again = press(kim, preview, "Amend entry 4", {"f-target": "9"})
    assert gm.head() == 7
    press(kim, again, "Amend entry 4", follow=False)
    assert gm.project("Refit")["target"] == 9


def test_an_amend_leaves_what_another_gm_has_amended_meanwhile(gm, kim):
    form = kim.get("/correct?entry=4")
    gm("amend 4 target=7 --yes")
    preview = press(kim, form, "Preview", {"f-name": "Repairs"})
    press(kim, preview, "Amend entry 4", follow=False)
    assert gm.project("Repairs")["target"] == 7


def test_a_refused_amend_keeps_what_was_typed(gm, kim):
    typed = {"f-target": "lots", "correction-why": "miscounted"}
    refused = press(kim, kim.get("/correct?entry=4"), "Preview", typed)
    assert refused.status_code == 422
    assert 'value="lots"' in refused.text
    assert 'value="miscounted"' in refused.text
    assert "--" not in words(refused)


def test_a_double_tap_on_void_makes_one_entry(gm, kim):
    gm("adjust Mara gold=+4")
    preview = kim.get("/correct?entry=7&how=void")
    assert "14 → 10" in words(preview)
    taps = [press(kim, preview, "Void entry 7", follow=False) for _ in range(2)]
    assert [it.headers["location"] for it in taps] == ["/receipt?entry=8"] * 2
    assert (gm.head(), gm.stat("Mara", "gold")) == (8, 10)


@pytest.mark.parametrize(("way", "gold"), [("keep", -2), ("drop", 10)])
def test_a_conflict_is_settled_before_anything_is_written(gm, kim, way, gold):
    gm.play("adjust Mara gold=+4\ntransfer Mara Odo gold=12")
    conflict = kim.get("/correct?entry=7&how=void")
    assert "Conflicts" in words(conflict)
    settled = press(kim, conflict, "Settle and preview", {"settle-8": way})
    assert gm.head() == 8
    press(kim, settled, "Void entry 7", follow=False)
    assert gm.stat("Mara", "gold") == gold


def test_undo_takes_back_only_what_the_gm_has_seen(gm, kim):
    gm("adjust Mara gold=+4 --by Kim")
    preview = kim.get("/correct?how=undo")
    gm("adjust Odo gold=+1 --by Kim")
    moved = press(kim, preview, "Undo it")
    assert "since your preview" in words(moved)
    assert gm.head() == 8

    press(kim, moved, "Undo it", follow=False)
    assert (gm.stat("Mara", "gold"), gm.stat("Odo", "gold")) == (14, 5)
    press(kim, kim.get("/correct?how=redo"), "Redo it", follow=False)
    assert gm.stat("Odo", "gold") == 6
    assert "nothing to redo" in words(kim.get("/correct?how=redo"))


def test_a_reveal_shows_what_goes_public_first(gm, kim):
    gm("project tick Zzmutiny 2")
    listed = words(kim.get("/reveal"))
    assert "Entry 5" in listed
    assert "Entry 7" not in listed

    preview = kim.get("/reveal?entry=5")
    assert "This goes public #5" in words(preview)
    assert "#7" in words(preview)
    for _ in range(2):
        press(kim, preview, "Reveal to everyone", follow=False)
    assert gm.head() == 8
    assert "Zzmutiny" in gm("projects --public").text
    assert "Nothing is being kept" in words(kim.get("/reveal"))


def test_a_reveal_to_one_player_is_previewed_for_them(gm, kim):
    preview = press(kim, kim.get("/reveal?entry=5"), "Reveal to everyone", {"to": "Sam"})
    assert "Sam will now see" in words(preview)
    press(kim, preview, "Reveal to Sam", follow=False)
    assert "Zzmutiny" in gm("projects --as Sam").text
    assert "Zzmutiny" not in gm("projects --public").text


def test_secrets_are_paged(gm, kim, monkeypatch):
    monkeypatch.setattr(revealing, "PAGE", 2)
    gm.play("note one --secret\nproject add Siege --target 4 --hide-progress")
    first = kim.get("/reveal")
    assert "its progress is hidden" in words(first)
    assert "Zzmutiny" not in first.text
    assert "/reveal?before=7" in first.text
    assert "Zzmutiny" in kim.get("/reveal?before=7").text


@pytest.mark.parametrize(
    "path", ["/correct?entry=2", "/correct?how=undo", "/reveal", "/reveal?entry=5"]
)
def test_a_player_cannot_correct_or_reveal(site, path):
    assert site.browser("Sam").get(path).status_code == 403
