"""The comforts of typing: parts of names, text without quotes, and the questions asked."""

import pytest

from ledger.games import game_ids
from ledger.rulebook.rulebook import Rulebook


@pytest.fixture
def quay(gm):
    gm.play("""
        init Quay --game r10
        character add "Doc Ilse" wounds=4
        character add Mara wounds=4
        faction add "Dock Union"
        give Mara "Boarding axe"
        condition add Mara "Bad knee"
        project add "Old tug" --target 1
        project tick "Old tug" +1
        project add "Refit the tug" --target 9
        thread add "The yard boss wants a favour"
        rules set dice=stand-in
        open --days 21
    """)
    return gm


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("adjust ilse xp=1", "Doc Ilse"),
        ("standing Mara Union +1", "Dock Union"),
        ("adjust Union coin=1", "Dock Union"),
        ("take Mara axe", "Boarding axe"),
        ("transfer Mara Ilse axe", "Boarding axe"),
        ("condition remove Mara knee", "Bad knee"),
        ("project tick tug +1", "Refit the tug"),
        ("thread resolve boss", "yard boss"),
    ],
)
def test_a_later_word_finds_a_name(quay, line, name):
    assert name in quay.json(line)["summary"]


def test_a_beginning_comes_before_a_later_word(quay):
    quay('faction add "Ilsen Traders"')
    assert "Ilsen Traders" in quay.json("adjust Ilse coin=1")["summary"]


def test_a_later_word_that_two_share_is_refused(quay):
    quay('character add "Old Ilse"')
    assert "Doc Ilse or Old Ilse" in quay.fails("sheet Ilse", 2)


def test_an_import_takes_no_part_of_a_name(quay, tmp_path):
    (tmp_path / "week.csv").write_text("who,action,facility,result\nIlse,heal,2,success\n")
    result = quay.attempt("import actions week.csv --yes")
    assert result.status != 0
    assert "Did you mean Doc Ilse" in result.text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sheet ils", ["Doc Ilse"]),
        ("adjust Mara,Ils", ["Mara,Doc Ilse"]),
        ("set Do", ["Doc Ilse", "Dock Union"]),
        ("take Mara ax", ["Boarding axe"]),
        ("project tick tug", ["Refit the tug"]),
    ],
)
def test_tab_offers_later_words_and_factions(quay, monkeypatch, line, words):
    monkeypatch.setenv("_DOWNTIME_LINE", f"downtime {line}")
    offered = quay("completion fish").out.splitlines()[1:]
    assert [it.split("\t")[0] for it in offered] == words


def test_free_text_needs_no_quotes(quay):
    assert quay.json("note the crew lies low")["summary"] == "the crew lies low"
    quay.play("thread add we owe -5 gold --who Mara")
    assert "we owe -5 gold" in quay.open_threads()
    assert "Missing argument" in quay.fails("note", 2)


def test_a_word_after_a_name_is_still_a_slip(quay):
    assert "extra argument" in quay.fails("give Mara Rope 3", 2)


def test_each_line_in_status_answers_its_choice(gm):
    gm.play("""
        init Wing --game lancer
        character add "Doc Ilse"
        open
        grant Ilse --actions 1
        do gather-information Ilse the old docks --result partial
        do drink Ilse make friends --result full
    """)
    lines = [it.strip() for it in gm("status").out.splitlines() if "downtime choose" in it]
    assert [it.split()[-2:] for it in lines] == [["--entry", "5"], ["--entry", "6"]]
    for line in reversed(lines):
        gm(line.removeprefix("downtime "))
    assert gm.json("status")["choices"] == []


def test_a_costly_result_takes_its_complication_in_the_same_entry(quay):
    head = quay.head()
    quay("do work Mara Refit", stdin="Costly Success\nThe crane is bent\n", terminal=True)
    assert "The crane is bent" in quay.open_threads()
    assert quay.head() == head + 1


@pytest.mark.parametrize("typed", ["", "\n", "x" * 20_000 + "\n"], ids=["end", "enter", "long"])
def test_a_costly_result_is_recorded_whatever_is_typed(quay, typed):
    quay("do work Mara Refit --result costly", stdin=typed, terminal=True)
    assert quay.project("Refit the tug")["progress"] == 1


@pytest.mark.parametrize("more", ["", "--secret", "--key k"])
@pytest.mark.parametrize("typed", ["The crane is bent\n", ""])
def test_the_ledgers_costly_roll_is_made_once(quay, typed, more):
    quay.faces = [9, 1, 7]
    line = f"do work Mara Refit --ability 1 --skill 1 --risk 2 {more}"
    assert "Complication" in quay(line, stdin=typed, terminal=True).err
    assert quay.faces == [7]
    assert quay.project("Refit the tug")["progress"] == 1
    assert ("The crane is bent" in quay.open_threads()) == bool(typed)
    if more == "--secret":
        assert "crane" not in quay("log --public").out + quay("threads --public").out


def test_no_other_result_is_asked_about(quay):
    assert "Complication" not in quay("do work Mara Refit --result success", terminal=True).err


@pytest.mark.parametrize("name", ['"Get Creative"', "Get Creative", "get-cre", "create"])
def test_an_action_answers_to_its_name_in_the_book(gm, name):
    gm.play("init Wing --game lancer\ncharacter add Kes\nopen")
    gm(f'do {name} Kes "Scout drone" --result fail')
    assert gm.json("show 4")["command"] == "do create"


def test_a_later_word_does_not_continue_a_subject_that_may_be_new(gm):
    gm.play("""
        init Wing --game lancer
        character add Kes
        character add Odo
        open
        do create Kes "Scout drone" --result fail
        do create Odo Drone --result fail
    """)
    assert {it["name"] for it in gm.json("projects")} == {"Scout drone", "Drone"}


@pytest.mark.parametrize("game", game_ids())
def test_book_names_lead_to_actions_and_hide_none(game):
    rules = Rulebook.of_game(game)
    assert set(rules.game.book_names.values()) <= set(rules.actions)
    assert not set(rules.game.book_names) & set(rules.actions)


@pytest.mark.parametrize("word", ["Improvised", "Basic", "Standard", "Advanced", "Cutting-edge"])
def test_a_facility_is_taken_as_it_is_printed(quay, word):
    assert word in quay(f"do heal Mara --facility {word} --result failure").text


def test_a_tier_of_care_is_taken_as_it_is_printed(gm):
    gm.play("init Sector --game metronis\ncharacter add Kade credits=9000\nopen --cycles 1")
    assert "tier 2" in gm("do treat Kade --tier Standard --cost 1000 --days 3").text


def test_a_stat_answers_to_its_label(quay):
    quay.play("set Mara gp=3\nstat define gp --label Crowns")
    assert quay.json("why Mara Crowns") == quay.json("why Mara gp")


def test_a_scheduled_note_needs_no_quotes_of_its_own(quay):
    quay('schedule add Rent --every 7 --do "note the rent is due"')
    assert "the rent is due" in quay("schedule").text


def test_tab_offers_wares_and_what_each_side_can_trade(quay, monkeypatch):
    quay('shop add "Hemp rope" --price gold=1')
    for line, word in [("buy Mara ro", "Hemp rope"), ("trade Ilse Mara --get B", "Boarding axe")]:
        monkeypatch.setenv("_DOWNTIME_LINE", f"downtime {line}")
        assert quay("completion fish").out.splitlines()[1].split("\t")[0] == word
