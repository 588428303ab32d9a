"""A change is data that a page can draw, and words that need no terminal."""

import pytest

from commands.service import Actor, Service
from ledger import Refused
from ledger.messages.media import PLAIN


@pytest.fixture
def changes(gm):
    gm.play("init Crew --game r10\ncharacter add Ada")

    def of_the_last(*lines):
        for line in lines:
            gm(line)
        with Service.open("crew.campaign", Actor("GM")) as service:
            return service.show(gm.head()).changes

    return of_the_last


def in_words(changes):
    return [(PLAIN.render(it.subject), PLAIN.render(it.phrase)) for it in changes]


def test_progress_comes_with_its_target(changes):
    (tick,) = changes("project add Tug --target 5", "project tick Tug 2")
    assert (tick.phrase, tick.after, tick.target) == ("0 → 2 of 5", 2, 5)


def test_a_thread_is_named_by_its_words(changes):
    assert in_words(changes('thread add "A debt"')) == [("“A debt”", "new thread")]
    assert in_words(changes("thread resolve debt")) == [("“A debt”", "resolved")]


def test_a_thing_that_takes_a_label_is_renamed(changes):
    found = changes("give Ada Ring --note engraved", "give Ada Ring --note cursed")
    assert [it.phrase for it in found] == ["Ring is renamed Ring (engraved)", "gains Ring (cursed)"]


def test_an_open_period_has_closing_it_as_its_remedy(gm):
    gm.play("init Crew --game r10\nopen")
    with Service.open("crew.campaign", Actor("GM")) as service, pytest.raises(Refused) as raised:
        service.record("advance", {"days": 1})
    assert (raised.value.code, raised.value.remedy.name) == ("period-open", "close")
