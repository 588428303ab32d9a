"""A character's notes on their sheet."""

import pytest


@pytest.fixture
def crew(gm):
    gm.play("init Crew --game r10\ncharacter add Mara --player Sam\ncharacter add Odo")
    return gm


def notes(crew, options=""):
    return [it["text"] for it in crew.json(f"sheet Mara {options}")["notes"]]


def test_the_latest_five_are_shown(crew):
    crew.play("".join(f"note n{at} --who Mara\nadjust Mara xp=+1\n" for at in range(7)))
    crew.play("note other --who Odo\nnote nobody")
    assert notes(crew) == ["n2", "n3", "n4", "n5", "n6"]
    assert "#16 n6" in crew("sheet Mara").text
    assert notes(crew, "--at 6") == ["n0", "n1"]


def test_notes_are_as_corrected(crew):
    crew.play("note a --who Mara\nnote b --who Mara\nnote c --who Mara\nnote d --who Odo")
    crew.play("void 4 --yes\namend 5 text=B --yes\namend 6 who=Odo --yes\namend 7 who=Mara --yes")
    crew("note early --who Mara --before 5 --yes")
    assert notes(crew) == ["early", "B", "d"]
    assert notes(crew, "--at 5") == ["early", "B"]


def test_a_secret_note_is_for_its_audience(crew):
    crew.play("note open --who Mara\nnote spy --who Mara --secret")
    crew("note dream --who Mara --seen-by Sam")
    assert "spy [secret]" in crew("sheet Mara").text
    assert notes(crew, "--public") == ["open"]
    assert notes(crew, "--as Sam") == ["open", "dream"]
