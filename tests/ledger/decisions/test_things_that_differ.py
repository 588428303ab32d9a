"""Things of one name share a line only if they are alike."""

import pytest


@pytest.fixture
def inn(gm):
    gm.play("init Inn --game blank\ncharacter add Ada gold=9\ncharacter add Bo gold=9")
    yield gm
    gm("verify")


def things(gm, who="Ada", options=""):
    return {it["name"]: (it["count"], it["note"]) for it in gm.sheet(who, options)["holdings"]}


BOTH = {"Ring (cursed)": (1, "cursed"), "Ring (engraved)": (1, "engraved")}


@pytest.mark.parametrize(
    "script",
    [
        "give Ada Ring --note cursed",
        "give Bo Ring --note cursed\ntransfer Bo Ada Ring",
        "give Bo Ring --note cursed\ntrade Ada Bo --give gold=1 --get Ring",
        "shop add Ring --price gold=1 --note cursed\nbuy Ada Ring",
        "give Bo Ring --note cursed\ncharacter retire Bo --heir Ada",
    ],
)
def test_no_note_is_lost(inn, script):
    inn("give Ada Ring --note engraved")
    inn.play(script)
    assert things(inn) == BOTH


@pytest.mark.parametrize(
    "line",
    [
        "take Ada Ring",
        "sell Ada Ring --price gold=1",
        "transfer Ada Bo Ring",
        "trade Ada Bo --give Ring --get gold=1",
        "why Ada Ring",
    ],
)
def test_the_bare_name_asks_which(inn, line):
    inn.play("give Ada Ring --note engraved\ngive Ada Ring --note cursed")
    said = inn.fails(line, 2)
    assert all(it in said for it in ("could be", *BOTH))


def test_those_alike_stack_and_a_label_stays_behind(inn):
    inn.play("give Ada Ring --note engraved\ngive Ada Ring --note cursed")
    inn.play("give Ada Ring --note cursed\ngive Ada Ring\ntransfer Ada Bo cursed")
    assert things(inn) == BOTH | {"Ring": (1, "")}
    assert things(inn, "Bo") == {"Ring": (1, "cursed")}


def test_a_plain_one_handed_over_stays_plain(inn):
    inn.play("give Ada Ring --note cursed\ngive Bo Ring\ntransfer Bo Ada Ring")
    assert things(inn) == {"Ring": (1, ""), "Ring (cursed)": (1, "cursed")}


def test_notes_that_begin_alike_are_numbered(inn):
    notes = [f"taken from the tomb of the {it} king" for it in ("first", "second", "third")]
    for note in (*notes, notes[1]):
        inn(["give", "Ada", "Ring", "--note", note])
    assert sorted(things(inn).values()) == [(1, notes[0]), (1, notes[2]), (2, notes[1])]


def test_a_correction_follows_the_thing_whatever_its_label(inn):
    inn.play("give Ada Ring --note engraved\ngive Ada Ring --note cursed\ntransfer Ada Bo engraved")
    inn("void 5 --yes")
    assert (things(inn), things(inn, "Bo")) == ({}, {"Ring": (1, "engraved")})


def test_a_schedule_does_not_guess(inn):
    inn.play('give Ada Ring --note engraved\nschedule add Toll --on 1 --do "take Ada Ring"')
    inn.play("give Ada Ring --note cursed\nadvance --days 1")
    assert things(inn) == BOTH
    assert "could be" in inn.open_threads()[0]


@pytest.mark.parametrize("public", ["give Ada Ring --note engraved", "give Ada Ring"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_secret_one_shows_in_no_count_or_label(inn, public, order):
    inn.play("\n".join([public, "give Ada Ring --note cursed --secret"][::order]))
    assert things(inn, options="--public") == {"Ring": (1, "engraved" * ("note" in public))}
    assert things(inn)["Ring (cursed)"] == (1, "cursed")
    assert "cursed" not in inn("log --public").text + inn("why Ada Ring --public").text
