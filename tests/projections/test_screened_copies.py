"""A player's copy of the campaign, which fetches finished things only when they are asked for."""

import pytest

from commands.service import Actor, Service
from ledger.campaign import Campaign


@pytest.fixture
def seen(gm):
    gm.play("""
        init Crew --game blank
        character add Mara coin=3 --player Sam
        project add Wall --target 1
        project add Plot --target 1 --secret
        project add Roof --target 5
        project tick Wall 1
        project tick Plot 1
    """)
    with Service.open("crew.campaign", Actor("Sam", gm=False)) as service:
        yield service.view().campaign


def test_it_holds_what_is_finished_and_no_secret(seen):
    for copy in (seen.copy(), seen.copy().copy(), Campaign.load(seen.dump())):
        assert copy.projects.may_have_finished("Wall")
        assert not copy.projects.may_have_finished("Plot")
        assert (copy.project("p3").status, copy.find("p4")) == ("done", None)
        assert [it.name for it in copy.projects.all()] == ["Wall", "Roof"]


def test_changing_it_changes_neither_its_source_nor_an_earlier_copy(seen):
    first = seen.copy()
    first.put(first.project("p3"), "target", None, 7)
    second = first.copy()
    second.put(second.project("p3"), "target", None, 9)
    second.add(second.character("c2"), "stats", "coin", 1)
    assert [it.project("p3").target for it in (seen, first, second)] == [1, 7, 9]
    assert [it.character("c2").stat("coin") for it in (seen, first, second)] == [3, 3, 4]
    assert len(first.changes_to(second)) == 2
