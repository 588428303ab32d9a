"""What a write lets the players see: all that a reveal publishes, and what shows of a secret."""

from dataclasses import dataclass, field

from ledger.campaign import Change, origin
from ledger.campaign.secrecy import unrevealed
from ledger.events.entry import Entry
from ledger.ledger import Ledger
from ledger.receipt import Receipt
from ledger.store.revision import Revision
from projections.history.changes import Shown, describe
from projections.history.telling import Teller, Telling
from projections.view import View

# The fields of events that hold words.
_CARRIED = ("name", "text", "note", "reason")


@dataclass
class Published:
    """An entry as players can now read it."""

    told: Telling
    # If not, they could read it before, but for the steps that concern the secret.
    whole: bool
    # Whom and what the steps that were hidden concern.
    about: list[str]
    # The words that are new to them beside its summary and reason.
    words: list[str]


@dataclass
class Disclosure:
    entries: list[Published] = field(default_factory=list)
    # For each project whose progress was hidden: its name, progress and target.
    progress: list[tuple[str, int, int]] = field(default_factory=list)
    # For each revealed entry that other secrets still keep hidden, those.
    held_back: dict[int, tuple[int, ...]] = field(default_factory=dict)


def disclosure(ledger: Ledger, receipt: Receipt) -> Disclosure:
    """The same whether the receipt has been written or is a preview."""
    found, history = Disclosure(), ledger.history
    lifts = [it for it in receipt.changes if _lifts(it) and ledger.campaign.has(it.subject)]
    if not lifts:
        return found
    states = ledger.campaign.copy(), ledger.campaign.copy()
    states[0].revert(lifts)
    states[1].apply(lifts)
    before, after = (View(ledger, public=True, campaign=it, today=it) for it in states)
    revealed = [history.entry(int(it.key)) for it in lifts if it.key]
    projects = [after.today.project(it.subject) for it in lifts if not it.key]
    starts = [*revealed, *(history.entry(origin(it.id)) for it in projects)]
    start = min(min(it.place[0], it.number) for it in starts) - 1
    revision = history.revision(start)
    tellers = [Teller(it, start, revision, sessions=False) for it in (before, after)]
    for entry in history.stream(start):
        own = receipt.entry and entry.number == receipt.entry.number
        if not own and (published := _published(entry, *tellers)):
            found.entries.append(published)
    found.progress = [
        (after.name(it.id), it.progress, it.target)
        for it in projects
        if not after.visibility.hides_subject(it.id)
    ]
    for entry in revealed:
        if others := unrevealed(after.today, revision.outcome(entry).secret):
            found.held_back[entry.number] = others
    return found


def _lifts(change: Change) -> bool:
    if change.field == "revealed":
        return bool(change.after)
    return change.field == "hidden_by" and bool(change.before) and not change.after


def _published(entry: Entry, before: Teller, after: Teller) -> Published | None:
    was, now = before.tell(entry), after.tell(entry)
    if not now.command or (_words(before, was), was.events) == (_words(after, now), now.events):
        return None
    known = {*_words(before, was), now.summary, now.why}
    words = _words(after, now)
    if now.marks:
        words += _words(
            after, Teller(after.view, revision=Revision(()), sessions=False).tell(entry)
        )
    new = [it for it in dict.fromkeys(words) if it not in known and it not in now.summary]
    known_events = {id(it) for it in was.events}
    steps = (it for it in now.events if id(it) not in known_events)
    about = dict.fromkeys(subject for it in steps for subject in it.subjects() if subject[0] != "q")
    return Published(now, not was.command, [after.view.name(it) for it in about], new)


def _words(teller: Teller, told: Telling) -> list[str]:
    carried = (getattr(it, name, None) for it in told.events for name in _CARRIED)
    said = [told.summary, told.why, told.override, *told.notes, *told.lifted, *carried]
    return [teller.view.say(it) for it in said if it]


def traces(ledger: Ledger, receipt: Receipt) -> list[Shown] | None:
    """The changes that players still see of a secret write. None if the write is not secret."""
    entry, changes = receipt.entry, receipt.changes
    if entry is None or receipt.repeat:
        return None
    said = entry.correction
    amended = said.restated.get(said.targets[0]) if said and entry.command == "amend" else None
    secret = (*entry.outcome.secret, *(amended.secret if amended else ()))
    if not unrevealed(receipt.campaign, secret):
        return None
    view = View(ledger, public=True, campaign=receipt.campaign, today=receipt.campaign)
    if said and said.stamp.get("secret"):
        # What has just been hidden goes on showing the numbers that it moved.
        moved = ledger.history.effect(said.targets[0], said.targets[0])
        changes = [it for it in moved if isinstance(it.after, int)]
    # House rules are read from the campaign, so their values show whoever set them.
    rules = [it for it in changes if it.field == "rules"]
    return describe(view, view.visibility.changes(changes, veiled=True) + rules)
