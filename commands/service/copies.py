"""Checking a campaign, and making a whole copy of it or from one."""

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from commands.filenames import file_for, free_name
from commands.service.actor import Actor
from commands.service.permissions import require_gm
from commands.service.reports import Unlisted
from ledger.campaign import Campaign
from ledger.errors import BadInput, Refused
from ledger.integrity.archive import Archive
from ledger.integrity.backup import backup as backup_history
from ledger.integrity.backup import rebuild as rebuild_history
from ledger.integrity.copied_requests import read_requests
from ledger.integrity.salvage import Wreck
from ledger.integrity.salvaged_requests import RequestsSalvaged
from ledger.integrity.seal import Seal
from ledger.integrity.verify import check_chain
from ledger.integrity.verify import verify as verify_history
from ledger.ledger import Ledger
from ledger.messages.parts import command, either
from ledger.store.files import make_folder
from ledger.store.history import Progress, silently
from ledger.store.location import locate
from ledger.text.names import slug
from projections.lost_entries import Leftover, leftovers
from projections.results import Result


class Sound(Result):
    ok: bool = True
    entries: int
    corrections: int
    snapshots: int
    seal: str
    # The earlier seal that was checked too.
    sealed: Unlisted[Seal | None]


class Sealed(Result):
    entry: int
    seal: str


class Rebuilt(Result):
    entries: int


class BackedUp(Result):
    path: str
    entries: int
    seal: str


class Restored(Result):
    campaign: str
    entries: int
    seal: str


class Rescued(Result):
    entries: int
    path: str
    source: str
    seal: str
    # What is wrong with the first entry that was left out, if one is known to have been.
    cause: str | None
    # Whether the source may have held entries of which there is no trace.
    end_unknown: bool
    rest: list[Leftover]
    requests: RequestsSalvaged


class NothingSalvaged(Refused):
    def __init__(self, cause: str | None, rest: list[Leftover]) -> None:
        super().__init__(
            f"{cause} A campaign starts with that entry, so none was made.",
            f"Go back to a backup, or use {command('init')} and type in what can be read.",
            "damaged",
            entries=[it.entry for it in rest],
        )
        self.rest = rest


def verify(ledger: Ledger, actor: Actor, seal: str | None = None) -> Sound:
    """For a GM, as what it finds is not screened."""
    require_gm(actor, "verify the campaign")
    sealed = None if seal is None else Seal.parse(seal)
    ledger.refresh()
    ledger.store.check_file()
    found = verify_history(ledger.history, sealed)
    return Sound(
        entries=found.entries,
        corrections=found.corrections,
        snapshots=found.snapshots,
        seal=str(found.seal),
        sealed=sealed,
    )


def seal(ledger: Ledger, actor: Actor) -> Sealed:
    ledger.refresh()
    history = ledger.history
    check_chain(history)
    return Sealed(entry=history.head, seal=str(Seal.of(history.head, history.head_hash)))


def rebuild(ledger: Ledger, actor: Actor) -> Rebuilt:
    require_gm(actor, "rebuild the caches")
    with ledger.store.locked():
        ledger.refresh()
        rebuild_history(ledger.history)
    return Rebuilt(entries=ledger.history.head)


def backup(ledger: Ledger, actor: Actor, location: str | Path | None = None) -> BackedUp:
    """To a new file, a server, or a dated file in a folder, which is backups/ unless given."""
    require_gm(actor, "back up the campaign")
    ledger.refresh()
    location = location or "backups/"
    target = locate(location)
    if isinstance(target, Path) and (target.is_dir() or str(location).endswith(("/", "\\"))):
        own = ledger.store.path
        target = _dated(target, own.stem if own else slug(ledger.campaign.settings.name))
    requests = read_requests(ledger)
    found = backup_history(ledger.history, target, requests)
    return BackedUp(path=str(target), entries=found.entries, seal=str(found.seal))


def restore(
    archive: str | Path,
    location: str | Path | Callable[[str], str] = file_for,
    *,
    actor: Actor,
    progress: Progress = silently,
) -> Restored:
    """`location` may be a function of the campaign's name, which only the archive knows."""
    require_gm(actor, "restore a campaign")
    with Archive.open(Path(archive)) as source:
        target = location(source.name) if callable(location) else location
        if os.path.lexists(target):
            raise BadInput(
                f"{target} already exists.", f"Name a new file{either(' with -c PATH')}.", "exists"
            )
        found = source.restore(target, progress)
    # A server's address may hold a password, and the store's label never does.
    with Ledger.open(target) as ledger:
        return Restored(campaign=ledger.store.label, entries=found.entries, seal=str(found.seal))


def salvage(
    damaged: str | Path,
    location: str | Path | None = None,
    *,
    actor: Actor,
    progress: Progress = silently,
) -> Rescued:
    """Makes a new campaign of the entries before the first bad one, by default beside it."""
    require_gm(actor, "salvage a campaign")
    source, target = locate(damaged), locate(location) if location else None
    wreck = Wreck(source)
    if target is None or (isinstance(target, Path) and os.path.isdir(target)):
        beside = source if isinstance(source, Path) else Path(source.campaign)
        target = free_name(target or beside.parent, beside.stem, "salvaged")
    found = wreck.salvage(target, progress)
    if found.made is None:
        raise NothingSalvaged(found.cause, list(leftovers(found.rest, Campaign())))
    with Ledger.open(target) as ledger:
        rest = list(leftovers(found.rest, ledger.campaign))
    return Rescued(
        entries=found.made.entries,
        path=str(target),
        source=str(source),
        seal=str(found.made.seal),
        cause=found.cause,
        end_unknown=found.end_unknown,
        rest=rest,
        requests=found.requests,
    )


def _dated(folder: Path, stem: str) -> Path:
    try:
        make_folder(folder)
    except OSError as error:
        raise BadInput(
            f"Cannot make the folder {folder}: {error.strerror}.",
            "Give another path.",
            "cannot-write",
        ) from error
    return free_name(folder, stem, f"{datetime.now():%Y%m%d-%H%M%S}")
