"""Complications, debts and hooks."""

from collections.abc import Iterator

from pydantic import Field

from ledger.campaign import Thread, origin
from ledger.messages.parts import mentioned
from projections.results import Result
from projections.view import View


class Hook(Result):
    id: str
    text: str
    status: str
    who: str | None
    kind: str
    entry: int
    secret: bool
    due: int | None
    # Whether it is still open after its day.
    overdue: bool
    # Whether its text says whom it is about.
    names_who: bool = Field(default=False, exclude=True)


def threads(view: View, unresolved: bool = False) -> list[Hook]:
    return list(each_thread(view, unresolved))


def each_thread(view: View, unresolved: bool = False) -> Iterator[Hook]:
    register = view.campaign.threads
    return (hook_of(view, it) for it in (register.live() if unresolved else register.each()))


def hook_of(view: View, thread: Thread) -> Hook:
    return Hook(
        id=thread.label,
        text=view.say(thread.text),
        status=thread.status,
        who=thread.who and view.name(thread.who),
        names_who=thread.who in mentioned(thread.text),
        kind=thread.kind,
        entry=origin(thread.id),
        secret=view.is_secret(thread.secret),
        due=thread.due,
        overdue=not thread.finished and 0 < (thread.due or 0) < view.campaign.settings.day,
    )
