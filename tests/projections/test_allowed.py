"""A player's data is built from listed fields, so a new one is hidden until it is listed."""

from dataclasses import fields

import pytest

from ledger import Ledger
from ledger.campaign import Campaign, Character, Entity
from ledger.events import NoteMade
from ledger.events.outcome import VOCABULARY
from projections import View
from projections.visibility import allowed

KINDS = [*(it.kind for it in Campaign().registers.values()), *VOCABULARY.values()]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_field_is_either_allowed_or_withheld(kind):
    is_entity = issubclass(kind, Entity)
    names = {it.name for it in fields(kind)} if is_entity else set(kind.model_fields)
    shown = (allowed.ENTITIES if is_entity else allowed.EVENTS).get(kind, set())
    withheld = {name for base in kind.__mro__ for name in allowed.WITHHELD.get(base, ())}
    assert shown | withheld == names, "Decide on it in projections/visibility/allowed.py."
    assert not shown & withheld


def test_a_field_that_is_not_listed_does_not_reach_a_player(gm, monkeypatch):
    monkeypatch.setitem(allowed.ENTITIES, Character, allowed.ENTITIES[Character] - {"stats"})
    monkeypatch.setitem(allowed.EVENTS, NoteMade, allowed.EVENTS[NoteMade] - {"text"})
    monkeypatch.setattr(allowed, "_hidden_fields", allowed._hidden_fields.__wrapped__)
    with Ledger.create("quay.campaign", "Quay", "r10") as ledger:
        added = ledger.decide("character add", {"name": "Mara", "stats": {"wounds": 3}})
        note = ledger.decide("note", {"text": "Rain"}).entry
        view = View(ledger, public=True)
        assert view.find("character", "Mara").stats == {}
        assert "stats" not in {it.field for it in view.changes(added.changes)}
        assert [it.text for it in view.read(note, note.outcome).events()] == [""]
