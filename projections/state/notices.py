"""What became of someone's requests, until they have dismissed it."""

from collections.abc import Iterator
from typing import Literal

from ledger import limits
from ledger.messages.parts import Message
from ledger.requests.book import RequestBook
from ledger.requests.queue import Queue
from ledger.store.index import CORRECTIONS
from ledger.store.revision import Mark
from ledger.text.names import fold
from projections.history.entries import Teller
from projections.results import Result
from projections.state.requests import report, sees
from projections.view import View


class Notice(Result):
    request: int
    kind: Literal["rejected", "answered", "voided"]
    # Who gave the answer.
    by: str
    summary: Message
    # The reader's own words, or their question.
    why: str | None
    reason: str | None
    # The entry that was voided, or that the question was about.
    entry: int | None


def notices(view: View, reader: str) -> list[Notice]:
    book = RequestBook(view.history.store)
    found = [*_answers(view, book, reader), *_voids(view, book, reader)]
    return sorted(found, key=lambda it: it.request)


def _answers(view: View, book: RequestBook, reader: str) -> Iterator[Notice]:
    for request in map(book.get, Queue.of(view.history.store).unheard):
        asked, by = request.asked, request.closed_by or ""
        # A player's reply is for whichever GM looks first.
        is_theirs = view.viewer.gm if asked.asked_of else fold(asked.by) == fold(reader)
        if is_theirs and fold(by) != fold(reader) and sees(view, request):
            yield Notice(
                request=request.number,
                kind="rejected" if request.status == "rejected" else "answered",
                by=by,
                summary=report(view, request).summary,
                why=asked.why,
                reason=request.answer or None,
                entry=asked.about,
            )


def _voids(view: View, book: RequestBook, reader: str) -> Iterator[Notice]:
    """They are read from history, so a void that is taken back leaves no notice."""
    history = view.history
    if not Queue.of(history.store).made:
        return
    if not (numbers := history.tagged(CORRECTIONS)[-limits.UNREAD :]):
        return
    teller = Teller(view, numbers[0] - 1, sessions=False)
    for correction in teller.revision.corrections:
        said = correction.correction
        for entry in (*said.targets, *said.drops) if said else ():
            struck = {Mark(verb, correction.number) for verb in ("voided", "dropped")}
            if struck.isdisjoint(teller.revision.marks(entry)):
                continue
            request = book.behind(entry)
            if not request or request.dismissed or not sees(view, request):
                continue
            if fold(request.asked.by) == fold(reader) != fold(correction.by):
                told = teller.tell(correction, with_events=False)
                yield Notice(
                    request=request.number,
                    kind="voided",
                    by=told.by,
                    summary=report(view, request).summary,
                    why=request.asked.why,
                    reason=told.why,
                    entry=entry,
                )
