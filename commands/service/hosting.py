"""Campaigns that share a folder, and so may share a server."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

from commands.filenames import SUFFIX
from ledger.errors import StoreError
from ledger.ledger import Ledger
from ledger.store.sign_ins import SignIns

# The note of which file its sign-ins were made for.
_FILE = "file"


def campaigns_in(folder: Path) -> dict[str, Path]:
    """By the name that each has in its address."""
    files = sorted(folder.glob(f"*{SUFFIX}"), key=lambda it: it.stem)
    return {
        it.stem: it for it in files if it.name[0] != "." and it.name.isprintable() and it.is_file()
    }


def was_served_whole(folder: Path) -> bool:
    """Whether links have been given out that lead to a campaign here under a prefix."""
    return any(urlsplit(it.note("address") or "").path for _, it in _sign_ins_in(folder))


def note_address(ledger: Ledger, url: str) -> None:
    """Links that are made at the command line take it."""
    table = SignIns(ledger.store)
    # A file that takes no writes can make no links either.
    with suppress(StoreError):
        if table.note("address") != url:
            with table.changing():
                table.set_note("address", url)
        ledger.index_words()


def end_copied_sign_ins(ledger: Ledger) -> None:
    """A copy of a file holds the original's sign-ins, which must not open both campaigns.
    A file that has only been renamed keeps them."""
    path, table = ledger.store.path, SignIns(ledger.store)
    if path is None or not path.name.isprintable() or (made_for := table.note(_FILE)) == path.name:
        return
    copied = table.digests()
    if copied and not (made_for and path.with_name(made_for).exists()):
        # Of files that have no original among them, the first to be used keeps its sign-ins.
        copied &= {
            digest
            for file, theirs in _sign_ins_in(path.parent)
            if theirs.note(_FILE) == file.name
            for digest in theirs.digests()
        }
    try:
        with table.changing():
            if table.note(_FILE) != path.name:
                table.remove_digests(copied)
                table.set_note(_FILE, path.name)
    except StoreError:
        # A file that takes no writes can still be read by those who are its own members.
        if copied:
            raise


def _sign_ins_in(folder: Path) -> Iterator[tuple[Path, SignIns]]:
    for file in campaigns_in(folder).values():
        # One damaged file is no reason to stop serving the others.
        with suppress(StoreError), closing(Ledger.open(file)) as ledger:
            yield file, SignIns(ledger.store)
