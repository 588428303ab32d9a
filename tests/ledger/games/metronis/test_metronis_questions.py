"""Threads for what the rules leave to the GM."""


def ids(gm, options=""):
    return [it["id"] for it in gm.json(f"threads {options}") if it["status"] == "open"]


def test_one_thread_with_the_entrys_number_asks_after_every_rival(gm):
    gm.play("faction add Navy\ndo rivals Guild Combine\ndo rivals Guild Navy")
    entry = gm.json("do favour Ansa Guild")["entry"]
    assert ids(gm) == [str(entry)]
    assert "rivals Combine and Navy" in gm.open_threads()[0]


def test_an_unanswered_question_is_not_asked_again(gm):
    gm("do rivals Guild Combine")
    first = gm.json("do favour Ansa Guild")["entry"]
    assert f"Thread {first} is still open" in gm("do favour Ansa Guild").text
    assert (gm.standing(), ids(gm)) == (2, [str(first)])
    gm(f"thread resolve {first}")
    later = [gm.json(f"do favour {who} Guild")["entry"] for who in ("Ansa", "Bex")]
    assert ids(gm) == [str(it) for it in later]


def test_a_secret_rivalry_has_a_thread_of_its_own(gm):
    gm.play("faction add Navy\ndo rivals Guild Navy --secret\ndo rivals Guild Combine")
    entry = gm.json("do favour Ansa Guild")["entry"]
    gm("do favour Ansa Guild")
    assert len(ids(gm)) == 2
    assert ids(gm, "--public") == [str(entry)]
    assert "rival Navy" not in gm("replay --public").text


def test_worsening_is_asked_once_for_each_character(gm):
    gm("condition add all Stressed")
    entry = gm.json("do rest Ansa --conditions none")["entry"]
    assert ids(gm) == [str(entry)]
    gm.play("do rest all --conditions none\ndo rest all --conditions none")
    assert [it["who"] for it in gm.json("threads")] == ["Ansa", "Bex"]
