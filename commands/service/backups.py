"""The backups that are kept beside a campaign's file: making, listing and going back to them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from commands.filenames import free_name
from commands.service.actor import Actor
from commands.service.service import Service
from ledger.errors import BadInput, DowntimeError, Refused, StoreError
from ledger.integrity.putting_back import put_back
from ledger.integrity.verify import Unsound
from ledger.ledger import Ledger
from ledger.store.files import make_folder
from ledger.store.location import locate

DAILY_KEPT = 7
_NAME = re.compile(
    r"(?P<kind>daily|saved|uploaded|replaced)-(?P<day>\d{8})(?:-\d{6})?(?:-\d+)?\.campaign"
)


class Backup(NamedTuple):
    path: Path
    kind: str
    made: datetime


class Compared(NamedTuple):
    backup: Backup
    name: str
    entries: int
    # Whether both began with the same entry.
    is_same_campaign: bool
    # How many entries the campaign has gained since, if it has only grown.
    later: int | None


def folder_of(location: str | Path) -> Path | None:
    """None for a campaign on a database server."""
    path = locate(location)
    return path.absolute().parent / "backups" / path.stem if isinstance(path, Path) else None


def has_daily(folder: Path, day: date) -> bool:
    return _daily(folder, day).exists()


def kept(service: Service) -> list[Backup]:
    """Newest first."""
    service.require_gm("see the backups")
    path, found = service.ledger.store.path, []
    folder = folder_of(path) if path else None
    for file in folder.glob("*.campaign") if folder else ():
        if named := _NAME.fullmatch(file.name):
            with suppress(FileNotFoundError):
                made = datetime.fromtimestamp(file.stat().st_mtime)
                found.append(Backup(file, named["kind"], made))
    return sorted(found, key=lambda it: (it.made, it.path), reverse=True)


def back_up(service: Service) -> Path:
    return Path(service.backup(_new_path(service, "saved")).path)


def back_up_daily(service: Service, day: date) -> None:
    """An old daily backup is deleted only once today's is verified, and only if the campaign
    still has every entry of it. So a campaign that was replaced or set back loses none."""
    folder = _folder(service)
    if not has_daily(folder, day):
        service.backup(_daily(folder, day))
    # What a server left that was stopped in the middle of one.
    for scrap in folder.glob(".daily-*.part*"):
        if not scrap.name.startswith(f".{_daily(folder, day).name}"):
            scrap.unlink(missing_ok=True)
    daily = sorted(it.path for it in kept(service) if it.kind == "daily")
    for path in daily[:-DAILY_KEPT]:
        if path != _daily(folder, day) and _is_contained(path, service):
            path.unlink(missing_ok=True)


def take_upload(service: Service, file: BinaryIO) -> Path:
    """It joins the backups. The campaign is not changed."""
    target = _new_path(service, "uploaded")
    with verified(file, service.actor) as sent:
        sent.backup(target)
    return target


def compare(service: Service, name: str) -> Compared:
    backup, ours = _named(service, name), service.ledger.history
    with _readable(), Ledger.open(backup.path) as theirs:
        head = theirs.history.head
        return Compared(
            backup,
            theirs.campaign.settings.name,
            head,
            ours.holds(1, theirs.store.hash_of(1) or ""),
            ours.head - head if ours.holds(head, theirs.history.head_hash) else None,
        )


def go_back_to(service: Service, name: str) -> Path:
    """Returns the backup that now holds what was replaced."""
    backup, replaced = _named(service, name), _new_path(service, "replaced")
    assert service.ledger.store.path
    with _readable():
        source = Service.open(backup.path, service.actor)
    with source:
        with _readable():
            source.verify()
        put_back(source.ledger, service.ledger.store.path, replaced)
    service.refresh()
    return replaced


@contextmanager
def verified(file: BinaryIO, actor: Actor) -> Iterator[Service]:
    """An archive or a campaign's file that someone has sent, as a passing copy."""
    with TemporaryDirectory() as folder:
        sent, copy = Path(folder, "sent"), Path(folder, "copy.campaign")
        is_database = file.read(6) == b"SQLite"
        file.seek(0)
        with sent.open("wb") as scratch:
            copyfileobj(file, scratch)
        with _readable():
            if is_database:
                with Service.open(sent, actor) as source:
                    source.backup(copy)
            else:
                Service.restore(sent, copy, actor=actor)
        with Service.open(copy, actor) as service:
            yield service


@contextmanager
def _readable() -> Iterator[None]:
    """The usual words name the server's own paths, and commands."""
    try:
        yield
    except (BadInput, StoreError, Unsound) as error:
        if error.code == "newer-format":
            cause, advice = "That backup is from a newer Downtime.", "Upgrade, and try again."
        else:
            cause = "That file is damaged, or is not a backup of Downtime's. Nothing was changed."
            advice = "Try another copy. A backup's name ends in .jsonl or .campaign."
        raise BadInput(cause, advice, "not-a-backup") from error


def _is_contained(path: Path, service: Service) -> bool:
    with suppress(DowntimeError), Ledger.open(path) as old:
        return service.ledger.history.holds(old.history.head, old.history.head_hash)
    return False


def _named(service: Service, name: str) -> Backup:
    for backup in kept(service):
        if backup.path.name == name:
            return backup
    raise BadInput("There is no such backup.", "Choose one from the list.", "not-found")


def _daily(folder: Path, day: date) -> Path:
    return folder / f"daily-{day:%Y%m%d}.campaign"


def _new_path(service: Service, kind: str) -> Path:
    return free_name(_folder(service), kind, f"{datetime.now():%Y%m%d-%H%M%S}")


def _folder(service: Service) -> Path:
    service.require_gm("back up or restore the campaign")
    path = service.ledger.store.path
    if not (folder := path and folder_of(path)):
        raise Refused(
            "This campaign is on a database server, so no backups are kept beside it.",
            "Download one instead.",
            "not-a-file",
        )
    try:
        make_folder(folder)
    except OSError as error:
        raise BadInput(
            f"The folder for backups cannot be made: {error.strerror}.",
            "Check that the disk has room, and that the campaign's folder can be written to.",
            "cannot-write",
        ) from error
    return folder
