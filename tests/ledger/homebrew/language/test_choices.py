CHAIN = """
[stats.score]
[actions.haggle]
help = "Haggle."
choice.prompt = "Pay?"
choice.picks.no = "No"
choice.picks.yes.text = "Yes"
[[actions.haggle.choice.picks.yes.effects]]
choice.prompt = "With what?"
choice.most = 2
choice.picks.coin = { text = "Coin", effects = [{ stat = "score", by = 1 }] }
choice.picks.gem = { text = "A gem", effects = [{ stat = "score", by = 10 }] }
"""


def test_one_line_answers_a_chain(gm, game):
    game(CHAIN)
    gm("do haggle Ada --choose yes,coin,gem")
    assert gm.stat("Ada", "score") == 11
    gm("amend 6 choose=yes,gem --yes")
    assert gm.stat("Ada", "score") == 10


def test_what_is_not_answered_waits(gm, game):
    game(CHAIN)
    assert "With what?" in gm("do haggle Ada --choose yes").text
    gm("choose Ada coin")
    assert gm.stat("Ada", "score") == 1


def test_an_answer_to_a_choice_that_never_comes_is_told(gm, game):
    game(CHAIN)
    assert "The choice of gem does not apply" in gm("do haggle Ada --choose no,gem").text


def test_a_prompt_keeps_its_question_mark(gm, game):
    game(CHAIN)
    told = gm("do haggle Ada").text + gm("status").text + gm("show 6").text
    assert "Pay?" in told
    assert "Pay?." not in told
