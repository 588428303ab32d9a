"""Changing an entry's words or secrecy while its numbers stay as they were recorded.

Deciding the entry again would do that only for as long as the rules stay the same.
"""

from collections.abc import Iterable

from ledger.campaign import Campaign
from ledger.events import Creation, Event, Renamed
from ledger.events.outcome import Outcome

_WORDS = {"text", "note", "reason", "title", "player", "prompt", "given", "secret"}

# For a kind of event and a field of it: an old value, and the one that takes its place.
Edit = tuple[type[Event], str, object, object]


def carry_over(recorded: Outcome, without: Outcome, changed: Outcome) -> Outcome | None:
    """The record, with the edits that turn `without` into `changed`, which today's rules gave.
    None if those two differ in more than words and secrecy."""
    if (edits := _edits(without, changed)) is None:
        return None
    if without.events == recorded.events:
        return changed.model_copy(update={"rules": recorded.rules})
    events = tuple(_edited(event, edits) for event in recorded.events)
    summary = _summary(recorded.summary, without.summary, changed.summary, edits)
    reworded = recorded.model_copy(update={"events": events, "summary": summary})
    return with_secrecy(reworded, changed.secret)


def _summary(recorded: str, without: str, changed: str, edits: list[Edit]) -> str:
    """Today's rules word it, unless they would not have given the recorded sentence. That one may
    hold numbers that must stay, so only the user's own words in it are exchanged."""
    if recorded == without:
        return changed
    for _, _, old, new in edits:
        if old and isinstance(old, str) and isinstance(new, str) and old not in changed:
            recorded = recorded.replace(old, new)
    return recorded


def with_secrecy(outcome: Outcome, secret: Iterable[int]) -> Outcome:
    """Changes the entry's secrecy. An event with further secrets of its own keeps those."""
    was, now = set(outcome.secret), set(secret)
    if was == now:
        return outcome
    events = tuple(
        it.model_copy(update={"secret": tuple(sorted(set(it.secret) - was | now))})
        for it in outcome.events
    )
    return outcome.model_copy(update={"events": events, "secret": tuple(sorted(now))})


def inherited(outcome: Outcome, old: Campaign, new: Campaign) -> set[int]:
    """The outcome's secrecy, following that of the things which it concerns."""
    secret = set(outcome.secret)
    for subject in outcome.subjects():
        if (was := old.find(subject)) and (now := new.find(subject)) and was.secret != now.secret:
            secret = secret - set(was.secret) | set(now.secret)
    return secret


def _edits(without: Outcome, changed: Outcome) -> list[Edit] | None:
    if [type(it) for it in without.events] != [type(it) for it in changed.events]:
        return None
    edits: list[Edit] = []
    for old, new in zip(without.events, changed.events, strict=True):
        # The name of a holding or a condition is its key, and so more than a word.
        words = _WORDS | {"name"} if isinstance(old, Creation | Renamed) else _WORDS
        for field, value in vars(old).items():
            if value != (other := getattr(new, field)):
                if field not in words:
                    return None
                edits.append((type(old), field, value, other))
    return edits


def _edited(event: Event, edits: list[Edit]) -> Event:
    update = {
        field: new
        for kind, field, old, new in edits
        if kind is type(event) and vars(event)[field] == old
    }
    return event.model_copy(update=update) if update else event
