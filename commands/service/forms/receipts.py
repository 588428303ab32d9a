"""What an entry did, as whoever has just recorded it wants to see it."""

from typing import NamedTuple

from commands.service.forms.offers import Question, own_names, questions
from commands.service.service import Service
from projections.history.changes import Shown
from projections.history.entries import Telling
from projections.view import View

# Passing time can move every sheet. The entry's own page has them all.
_MOST_CHANGES = 40


class Recorded(NamedTuple):
    told: Telling
    # Each with the question that `why` answers about it, which is empty if it is of no number.
    changes: list[tuple[Shown, dict[str, str]]]
    more: int
    questions: list[Question]
    # The actor's character, if it moved just one.
    who: str
    newest: bool
    may_take_back: bool


def recorded(service: Service, entry: int) -> Recorded:
    view, told = service.view(), service.show(entry).telling
    changes = [it for it in told.changes if it.kind != "choice"]
    acted = {it.subject for it in changes if it.kind == "character"} & {*own_names(service)}
    own = None if service.actor.gm else service.may_take_back()
    return Recorded(
        told,
        [(it, _why(view, it)) for it in changes[:_MOST_CHANGES]],
        len(changes[_MOST_CHANGES:]),
        questions(service, entry=entry),
        acted.pop() if len(acted) == 1 else "",
        entry == view.history.head,
        bool(own and own.entry == entry),
    )


def _why(view: View, change: Shown) -> dict[str, str]:
    _, field, key = change.cell
    if field == "progress":
        return {"project": change.subject}
    if field == "stock":
        return {"thing": change.subject}
    if field in ("stats", "details", "actions", "days"):
        return {"who": change.subject, "stat": key or field}
    if field == "holdings" and key:
        return {"who": change.subject, "held": key}
    if field == "standings" and key:
        return {"who": change.subject, "faction": view.name(key)}
    return {}
