"""Bringing another copy's requests into this one, and what that copy did with those they share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ledger.errors import Refused
from ledger.integrity.counterparts import Counterparts
from ledger.integrity.repeats import Deeds
from ledger.ledger import Ledger
from ledger.requests.book import RequestBook
from ledger.requests.histories import Story
from ledger.requests.request import Asked, Request


class RequestTaken(NamedTuple):
    # Its number in each copy. It has none here if it is left out, nor there if it was a row.
    theirs: int | None
    ours: int | None
    # What it now is in this copy, or `left out`.
    status: str
    # It mentions things by the other copy's ids.
    summary: str


def take_requests(
    ledger: Ledger, twins: Counterparts, deeds: Deeds, theirs: Sequence[Story]
) -> Iterator[RequestTaken]:
    """Call it once the entries are merged. It tells only of those that change, or are left out."""
    book = RequestBook(ledger.store)
    for story in theirs:
        deed = deeds.of_request(story, ledger.campaign)
        ours = deed.story.request if deed and deed.story else None
        own = deed.story.events if deed and deed.story else []
        if deed and not (ours and ours.status == "waiting"):
            if ours and ours.status == story.request.status:
                had = {type(it) for it in own}
                read = [it for it in story.events if isinstance(it, Request.AFTERWORDS)]
                read = [it for it in read if type(it) not in had]
                if read:
                    deed.story = Story(book.take_in([*own, *read], ours), [*own, *read])
            continue
        number, summary = story.request.number, story.request.asked.summary
        try:
            news = [_translated(it, twins, ledger) for it in _news(story, own, twins)]
        except Refused:
            yield RequestTaken(number, None, "left out", summary)
            continue
        if news:
            now = book.take_in([*own, *news], ours)
            if deed:
                deed.story = Story(now, [*own, *news])
            yield RequestTaken(number, now.number, now.status, summary)


def _news(theirs: Story, own: list[Request.Event], twins: Counterparts) -> Iterator[Request.Event]:
    for event in theirs.events:
        alike = [it for it in own if type(it) is type(event)]
        if isinstance(event, Request.Renewed):
            if all(it.timestamp < event.timestamp for it in alike):
                yield event
        elif isinstance(event, Request.Approved) and event.entry and not twins.number(event.entry):
            # Nothing has been paid here. One that waits in this copy goes on waiting.
            if not own:
                answer = "Its entry was left out of a merge."
                yield Request.Rejected(event.originator_id, 0, event.timestamp, event.by, answer)
            return
        elif not alike:
            yield event


def _translated(event: Request.Event, twins: Counterparts, ledger: Ledger) -> Request.Event:
    if isinstance(event, Request.Approved) and event.entry:
        return replace(event, entry=twins.number(event.entry))
    if isinstance(event, Request.Made | Request.Renewed):
        return replace(event, asked=_asked_here(event.asked, twins, ledger))
    return event


def _asked_here(asked: Asked, twins: Counterparts, ledger: Ledger) -> Asked:
    def here(name: str, value: object) -> object:
        return twins.fields({name: value}, ledger.campaign)[name]

    costs = [it.model_copy(update={"who": here("who", it.who)}) for it in asked.costs or ()]
    return asked.model_copy(
        update={
            "given": twins.fields(asked.given, ledger.campaign),
            "summary": here("summary", asked.summary),
            "about": here("entry", asked.about),
            "offered_to": here("who", asked.offered_to),
            "stems_from": tuple(here("entry", it) for it in asked.stems_from),
            "costs": asked.costs and tuple(costs),
        }
    )
