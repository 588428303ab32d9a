"""What a write lets the players see: all that a reveal publishes, and what shows of a secret."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal

from ledger.campaign import Campaign, Change, origin
from ledger.campaign.secrecy import PUBLIC, Viewer, players, unrevealed
from ledger.engine.fields import read_number
from ledger.errors import Refused
from ledger.events import Creation, Renamed, RevealedTo
from ledger.events.entry import Entry
from ledger.events.outcome import Outcome
from ledger.ledger import Ledger
from ledger.messages.parts import command
from ledger.receipt import Receipt
from ledger.store.index import CORRECTIONS
from ledger.store.revision import Revision
from ledger.store.search import may_hold_secrets
from ledger.text.names import fold, listing
from projections.history.changes import Shown, describe
from projections.history.entries import Teller, Telling
from projections.view import View
from projections.visibility import private_levels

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
    # The players to whom it is revealed. None are named if it goes public.
    to: tuple[str, ...] = ()
    entries: list[Published] = field(default_factory=list)
    # For each project whose progress was hidden: its name, progress and target.
    progress: list[tuple[str, int, int]] = field(default_factory=list)
    # For each revealed entry that other secrets still keep hidden, those.
    held_back: dict[int, tuple[int, ...]] = field(default_factory=dict)
    # For each that a private stat still keeps hidden, that in words, with the way out.
    private: list[str] = field(default_factory=list)


@dataclass
class Audience:
    """Who, beside the GM, sees the whole of a secret write."""

    players: list[str] = field(default_factory=list)
    # Those it was meant for who cannot see it, each with the secret entries that are in the way.
    left_out: dict[str, tuple[int, ...]] = field(default_factory=dict)


def disclosure(ledger: Ledger, receipt: Receipt) -> Disclosure:
    """The same whether the receipt has been written or is a preview."""
    lifts = [it for it in receipt.changes if _lifts(it) and ledger.campaign.has(it.subject)]
    if not lifts:
        return Disclosure()
    states = ledger.campaign.copy(), ledger.campaign.copy()
    states[0].revert(lifts)
    states[1].apply(lifts)
    keys = [(it.key or "").partition("/") for it in lifts]
    if not all(player for _, _, player in keys):
        return _disclosure(ledger, receipt, lifts, states, PUBLIC)
    events = receipt.entry.outcome.events if receipt.entry else ()
    told = (name for it in events if isinstance(it, RevealedTo) for name in it.players)
    names = {fold(it): it for it in (*players(states[1]), *told)}
    found = Disclosure(tuple(dict.fromkeys(names.get(it, it) for _, _, it in keys)))
    for player in found.to:
        _take_in(found, _disclosure(ledger, receipt, lifts, states, Viewer.player(player)))
    return found


def _take_in(found: Disclosure, more: Disclosure) -> None:
    """Players may know different secrets already, so what is new to any of them is listed."""
    entries = {it.told.entry: it for it in found.entries}
    for new in more.entries:
        was = entries.get(new.told.entry, new)
        about, words = dict.fromkeys(was.about + new.about), dict.fromkeys(was.words + new.words)
        entries[new.told.entry] = replace(
            was, whole=was.whole or new.whole, about=[*about], words=[*words]
        )
    found.entries = [entries[number] for number in sorted(entries)]
    found.progress = list(dict.fromkeys(found.progress + more.progress))
    found.private = list(dict.fromkeys(found.private + more.private))
    for entry, others in more.held_back.items():
        found.held_back[entry] = tuple(sorted({*found.held_back.get(entry, ()), *others}))


def _disclosure(
    ledger: Ledger,
    receipt: Receipt,
    lifts: list[Change],
    states: tuple[Campaign, Campaign],
    viewer: Viewer,
) -> Disclosure:
    found, history = Disclosure(), ledger.history
    before, after = (View(ledger, viewer=viewer, campaign=it, today=it) for it in states)
    # Each is an entry's number, or the id of a project whose progress was hidden.
    lifted = dict.fromkeys(re.split("[/@]", it.key or it.subject)[0] for it in lifts)
    revealed = [history.entry(int(it)) for it in lifted if it.isdecimal()]
    projects = [after.today.project(it) for it in lifted if not it.isdecimal()]
    starts = [*revealed, *(history.entry(origin(it.id)) for it in projects)]
    start = min(min(it.place[0], it.number) for it in starts) - 1
    revision = history.revision(start)
    tellers = [Teller(it, start, revision, sessions=False) for it in (before, after)]
    # An entry reads differently only if it holds a secret, concerns one, or meets a correction.
    suspects = may_hold_secrets(history) | set(history.tagged(CORRECTIONS, start))
    suspects.update(number for it in projects for number in history.tagged(it.id))
    for event in (it for entry in revealed for it in revision.outcome(entry).events):
        if isinstance(event, Creation | Renamed):
            suspects.update(history.tagged(event.subjects()[0], start))
    for said in filter(None, (it.correction for it in revision.corrections)):
        suspects.update(said.restated, said.reworded, said.targets, said.drops)
    for entry in history.some(sorted(it for it in suspects if it > start)):
        own = receipt.entry and entry.number == receipt.entry.number
        if not own and (published := _published(entry, *tellers)):
            found.entries.append(published)
    found.progress = [
        (after.name(it.id), it.progress, it.target) for it in projects if after.knows(it.id)
    ]
    for entry in revealed:
        secret = revision.outcome(entry).secret
        if others := tuple(it for it in secret if not after.knows_secret([it])):
            found.held_back[entry.number] = others
        if kept := _kept_private(after, entry, revision.outcome(entry)):
            found.private.append(" ".join(kept))
    return found


def _kept_private(view: View, entry: Entry, outcome: Outcome) -> tuple[str, str] | None:
    """If a private stat keeps an entry from this viewer: the cause, and the way out."""
    if not (stats := sorted(view.read(entry, outcome).private_stats)):
        return None
    commands = listing(command("stat define", {"name": stat}, visible="all") for stat in stats)
    return (
        f"Entry {entry.number} stays hidden, as it tells of {listing(stats)}, which "
        f"{'is a private stat' if len(stats) == 1 else 'are private stats'}.",
        f"A note can tell the players what happened. {commands} shows it, with every other value "
        "and all of history.",
    )


def check_reveals_something(ledger: Ledger, typed: object) -> None:
    """The rules know only of secret entries, and would call this one public already."""
    try:
        number = read_number(typed)
    except ValueError:
        return
    ledger.refresh()
    campaign = ledger.campaign
    if not (0 < number <= ledger.history.head and private_levels(campaign)):
        return
    entry, outcome = ledger.history.entry(number), ledger.history.outcome(number)
    hiding = (it for it in campaign.projects.all() if it.hidden_by)
    if unrevealed(campaign, outcome.secret) or any(
        number in (it.hidden_by, origin(it.id)) for it in hiding
    ):
        return
    if kept := _kept_private(View(ledger, public=True), entry, outcome):
        raise Refused(kept[0], kept[1], code="private-stat")


def still_public(ledger: Ledger, receipt: Receipt) -> list[int]:
    """Of the entries that a correction voids or drops, those whose words the public can read."""
    struck: set[int] = set()
    for entry in () if receipt.repeat or receipt.conflicts else receipt.entries:
        if said := entry.correction:
            struck.update(said.drops, said.targets if entry.kind == "void" else ())
    if not struck:
        return []
    history, view = ledger.history, View(ledger, public=True)
    return [
        entry.number
        # A preview of several may strike out an entry of its own.
        for entry in history.some(sorted(it for it in struck if it <= history.head))
        if (entry.decides or entry.why or entry.kind == "amend")
        and entry.command != "reveal"
        and view.read(entry, history.outcome(entry.number)).readable
    ]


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
    steps = (it for it in now.events if it not in was.events)
    about = dict.fromkeys(subject for it in steps for subject in it.subjects() if subject[0] != "q")
    return Published(now, not was.command, [after.view.name(it) for it in about], new)


def _words(teller: Teller, told: Telling) -> list[str]:
    carried = (getattr(it, name, None) for it in told.events for name in _CARRIED)
    said = [told.summary, told.why, told.override, *told.notes, *told.lifted, *carried]
    return [teller.view.say(it) for it in said if it]


def traces(ledger: Ledger, receipt: Receipt) -> list[Shown] | None:
    """The changes that players still see of a secret write. None if the write is not secret."""
    if receipt.entry is None or not (
        _secret_of(ledger, receipt) or _keeps_from(ledger, receipt, PUBLIC)
    ):
        return None
    said, changes = receipt.entry.correction, receipt.changes
    view = View(ledger, public=True, campaign=receipt.campaign, today=receipt.campaign)
    if said and said.stamp.get("secret"):
        # Players still see the numbers that the newly hidden entry moved.
        moved = ledger.history.effect(said.targets[0], said.targets[0])
        changes = [it for it in moved if isinstance(it.after, int | Decimal)]
    # House rules are read from the campaign, so their values show whoever set them.
    rules = [it for it in changes if it.field == "rules"]
    return describe(view, view.changes(changes, veiled=True) + rules)


def audience(ledger: Ledger, receipt: Receipt) -> Audience:
    """The same whether the receipt has been written or is a preview."""
    found, entry, history = Audience(), receipt.entry, ledger.history
    secret = _secret_of(ledger, receipt)
    if entry is None or not (secret or _keeps_from(ledger, receipt, PUBLIC)):
        return found
    today, said = receipt.campaign, entry.correction
    if not secret:
        return Audience(
            [it for it in players(today) if not _keeps_from(ledger, receipt, Viewer.player(it))]
        )
    if len(secret) == 1 and entry.number in secret and not entry.seen_by:
        return found
    earlier = history.revision(min(secret), entry.number - 1).corrections
    revision = Revision([*earlier, *([entry] if said else [])])
    sources = {it: entry if it == entry.number else history.entry(it) for it in secret}
    audiences = {number: revision.amended(it).seen_by for number, it in sources.items()}
    target = said.targets[0] if said and entry.kind == "amend" else entry.number
    meant = (*entry.seen_by, *audiences.get(target, ()))
    for player in {fold(it): it for it in (*players(today), *meant)}.values():
        hidden = unrevealed(today, secret, player)
        in_the_way = tuple(it for it in hidden if fold(player) not in map(fold, audiences[it]))
        if in_the_way and _is_handed_to(ledger, receipt, player):
            in_the_way = ()
        if not in_the_way and _keeps_from(ledger, receipt, Viewer.player(player)):
            continue
        if not in_the_way:
            found.players.append(player)
        elif player in meant:
            found.left_out[player] = in_the_way
    return found


def _is_handed_to(ledger: Ledger, receipt: Receipt, player: str) -> bool:
    entry, today = receipt.entry, receipt.campaign
    view = View(ledger, viewer=Viewer.player(player), campaign=today, today=today)
    return entry is not None and bool(view.read(entry, entry.outcome).opened)


def _keeps_from(ledger: Ledger, receipt: Receipt, viewer: Viewer) -> bool:
    """Whether a private stat keeps the write, or a number that it moves, from this viewer."""
    entry, today = receipt.entry, receipt.campaign
    if entry is None or receipt.repeat or not private_levels(today):
        return False
    view = View(ledger, viewer=viewer, campaign=today, today=today)
    moved = (it[:3] for it in receipt.changes if it.field == "stats")
    stats = view.read(entry, entry.outcome).private_stats
    return bool(stats) or not all(map(view.knows_number, moved))


def _secret_of(ledger: Ledger, receipt: Receipt) -> tuple[int, ...]:
    """The unrevealed entries that hide a write, or the entry that it amends."""
    entry = receipt.entry
    if entry is None or receipt.repeat:
        return ()
    said, secret = entry.correction, set(entry.outcome.secret)
    if said and entry.kind == "amend":
        if amended := said.restated.get(said.targets[0]):
            secret.update(amended.secret)
        elif said.stamp.get("secret"):
            secret.update(ledger.history.outcome(said.targets[0]).secret)
    return unrevealed(receipt.campaign, sorted(secret))
