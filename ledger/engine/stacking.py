"""Only things that are alike share a line of a sheet. The others are labelled by their notes."""

from itertools import count
from typing import Any

from ledger.campaign import Character, Holding
from ledger.campaign.secrecy import unrevealed
from ledger.engine.play import Play
from ledger.events import HoldingGained, HoldingLost
from ledger.text.labels import labelled
from ledger.text.names import fold


def namesakes(play: Play, who: Character, name: str, kind: str | None = None) -> list[Holding]:
    """A secret stack is not joined by its singular or plural, which would give its name away."""
    found = who.holdings.named(name, kind)
    return [it for it in found if fold(it.name) == fold(name) or not play.would_hide(it)]


def make_room(
    play: Play,
    who: Character,
    name: str,
    kind: str,
    note: str,
    data: dict[str, Any],
    relabel: bool = True,
) -> str:
    """The name that a new thing goes under. With `relabel`, one that has the bare name and a note
    is labelled too, so that the bare name asks which. One that is more secret than this step
    always makes way, as a label on the new thing would give it away."""
    for held in namesakes(play, who, name, kind):
        if (held.note, held.data) == (note, data):
            return held.name
        secret = set(unrevealed(play.campaign, held.secret))
        if secret > set(play.secret) or (relabel and held.note and secret == set(play.secret)):
            _relabel(play, who, held)
    others = [it for it in who.holdings.known_as(name, kind) if not play.would_hide(it)]
    if alike := [it for it in others if (it.note, it.data) == (note, data)]:
        return alike[0].name
    if not namesakes(play, who, name, kind) and not (note and others):
        return name
    apart = _free_name(who, name, kind, note, data)
    play.note(f"It differs from what {who} has of that name, and is kept apart as {apart}.")
    return apart


def _relabel(play: Play, who: Character, held: Holding) -> None:
    name = _free_name(who, held.name, held.kind, held.note, held.data)
    with play.aside(held):
        play.emit(HoldingLost(who=who.id, name=held.name, kind=held.kind, count=held.quantity))
        play.emit(
            HoldingGained(
                who=who.id,
                name=name,
                kind=held.kind,
                count=held.quantity,
                note=held.note,
                data=held.data or None,
            )
        )


def _free_name(who: Character, name: str, kind: str, note: str, data: dict[str, Any]) -> str:
    labels = (labelled(name, note, nth) for nth in count(1))
    return next(
        label
        for label in labels
        if label != name
        if all((it.note, it.data) == (note, data) for it in who.holdings.named(label, kind))
    )
