"""Checking, copying and exporting a campaign.

No routine command needs any of it, so each use case imports what it uses.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from commands.filenames import file_for, free_name
from commands.service.actor import Actor
from commands.service.viewing import Viewing, Viewpoint
from ledger.campaign import Campaign
from ledger.errors import BadInput, Forbidden
from ledger.ledger import Ledger
from ledger.store.files import make_folder
from ledger.store.history import Progress, silently
from ledger.store.location import locate
from ledger.text.names import slug

if TYPE_CHECKING:
    from commands.service.copies import (
        BackedUp,
        Exported,
        Rebuilt,
        Rescued,
        Restored,
        Sealed,
        Sound,
    )


class Keeping(Viewing):
    def verify(self, seal: str | None = None) -> Sound:
        """For a GM, as what it finds is not screened."""
        from commands.service.copies import Sound
        from ledger.integrity.seal import Seal
        from ledger.integrity.verify import verify

        self._require_gm("verify the campaign")
        sealed = None if seal is None else Seal.parse(seal)
        self.ledger.refresh()
        self.ledger.store.check_file()
        found = verify(self.ledger.history, sealed)
        return Sound(found.entries, found.corrections, found.snapshots, str(found.seal), sealed)

    def seal(self) -> Sealed:
        from commands.service.copies import Sealed
        from ledger.integrity.seal import Seal
        from ledger.integrity.verify import check_chain

        self.ledger.refresh()
        history = self.ledger.history
        check_chain(history)
        return Sealed(history.head, str(Seal.of(history.head, history.head_hash)))

    def rebuild(self) -> Rebuilt:
        from commands.service.copies import Rebuilt
        from ledger.integrity.backup import rebuild

        self._require_gm("rebuild the caches")
        with self.ledger.store.locked():
            self.ledger.refresh()
            rebuild(self.ledger.history)
        return Rebuilt(self.ledger.history.head)

    def backup(self, location: str | Path | None = None) -> BackedUp:
        """To a new file, a server, or a dated file in a folder, which is backups/ unless given."""
        from commands.service.copies import BackedUp
        from ledger.integrity.backup import backup
        from ledger.integrity.copied_requests import read_requests

        self._require_gm("back up the campaign")
        self.ledger.refresh()
        location = location or "backups/"
        target = locate(location)
        if isinstance(target, Path) and (target.is_dir() or str(location).endswith(("/", "\\"))):
            own = self.ledger.store.path
            target = _dated(target, own.stem if own else slug(self.ledger.campaign.settings.name))
        requests = read_requests(self.ledger)
        found = backup(self.ledger.history, target, requests)
        return BackedUp(str(target), found.entries, str(found.seal))

    def export(
        self, path: str | Path, *, gm: bool = False, **viewpoint: Unpack[Viewpoint]
    ) -> Exported:
        """The end of the path says in what form. An archive is whole. Any other holds no secret,
        unless it is the GM's copy, by `gm`, or one player's."""
        from commands.service import exports

        if exports.is_archive(path):
            self._require_gm("export the archive, which holds every secret")
            return exports.archive(self.ledger, str(path), viewpoint)
        as_player = viewpoint.get("as_player") is not None
        if gm:
            self._require_gm("export the secrets")
            if as_player or viewpoint.get("public"):
                raise BadInput(
                    f"--gm holds every secret, and {'--as' if as_player else '--public'} does not.",
                    "Give one of them.",
                )
        elif not as_player:
            viewpoint["public"] = True
        return exports.of_view(self.view(**viewpoint), str(path), self.actor.gm)

    @staticmethod
    def restore(
        archive: str | Path,
        location: str | Path | Callable[[str], str] = file_for,
        *,
        actor: Actor,
        progress: Progress = silently,
    ) -> Restored:
        """`location` may be a function of the campaign's name, which only the archive knows."""
        from commands.service.copies import Restored
        from ledger.integrity.archive import Archive

        _only_a_gm(actor, "restore a campaign")
        with Archive.open(Path(archive)) as source:
            target = location(source.name) if callable(location) else location
            if os.path.lexists(target):
                raise BadInput(
                    f"{target} already exists.", "Name a new file with -c PATH.", "exists"
                )
            found = source.restore(target, progress)
        # A server's address may hold a password, and the store's label never does.
        with Ledger.open(target) as ledger:
            return Restored(ledger.store.label, found.entries, str(found.seal))

    @staticmethod
    def salvage(
        damaged: str | Path,
        location: str | Path | None = None,
        *,
        actor: Actor,
        progress: Progress = silently,
    ) -> Rescued:
        """Makes a new campaign of the entries before the first bad one, by default beside it."""
        from commands.service.copies import NothingSalvaged, Rescued
        from ledger.integrity.salvage import Wreck
        from projections.lost_entries import leftovers

        _only_a_gm(actor, "salvage a campaign")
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


def _only_a_gm(actor: Actor, doing: str) -> None:
    if not actor.gm:
        raise Forbidden(f"Only a GM can {doing}.", "Ask your GM.")


def _dated(folder: Path, stem: str) -> Path:
    try:
        make_folder(folder)
    except OSError as error:
        raise BadInput(
            f"Cannot make the folder {folder}: {error.strerror}.", "Give another path."
        ) from error
    return free_name(folder, stem, f"{datetime.now():%Y%m%d-%H%M%S}")
