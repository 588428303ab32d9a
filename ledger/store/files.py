"""Reading the files that users hand in, and writing files whole or not at all."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from ledger import limits
from ledger.errors import BadInput, Forbidden, legible

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_REMOTE = ContextVar("remote", default=False)


@contextmanager
def no_paths() -> Iterator[None]:
    """For work that is asked for from another machine: no field of it can name a file here."""
    token = _REMOTE.set(True)
    try:
        yield
    finally:
        _REMOTE.reset(token)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    if _REMOTE.get():
        raise Forbidden(
            "The server reads no file by its path.", "Send the file's text instead.", "forbidden"
        )
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), limit)
    except OSError as error:
        raise cannot_read(path, error) from error


def cannot_read(path: Path, error: OSError) -> BadInput:
    cause = f"Cannot read {path}: {error.strerror or 'it is not a file'}."
    return BadInput(cause, "Check the path.", "cannot-read", file=legible(str(path)))


def read_stream(stream: BinaryIO, name: str, limit: int = limits.FILE_BYTES) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise BadInput(
            f"{name} is over the limit of {limit >> 20} MB.",
            "Split it into parts.",
            "too-large",
            file=legible(name),
            limit=limit,
        )
    return data


def decode(data: bytes, name: str) -> str:
    return str(as_text(data, name))


def as_text(data: bytes, name: str, advice: str = "Save it as UTF-8 text.") -> "CharsetMatch":
    from charset_normalizer import from_bytes

    # A short file of names and numbers looks like noise, and ranking by that garbles "Zoë −2".
    # So nothing is judged, and the reading with the fewest characters wins.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=inf,
        language_threshold=inf,
    ).best()
    if match is None:
        cause = f"{name} is not a text file in Unicode or Windows-1252."
        raise BadInput(cause, advice, "not-text", file=legible(name))
    return match


@contextmanager
def written_whole(path: Path, source: Path | None = None) -> Iterator[Path]:
    """Yields an empty scratch file beside `path`, to be filled in place. If the block succeeds,
    it takes the place of `path`, and is on the disk. At no time can anyone read it who cannot
    read `source`, or the file that it replaces."""
    scratch = path.with_name(f".{path.name[:40]}.{os.getpid()}.part")
    try:
        scratch.unlink(missing_ok=True)
        scratch.touch(_mode_within(path.parent, path, source), exist_ok=False)
        yield scratch
        # Windows syncs only what is open for writing.
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
        sync_folder(path.parent)
    except OSError as error:
        raise BadInput(
            f"Cannot write {path}: {error.strerror}.",
            "Close it if it is open in another program, or choose another path.",
            "cannot-write",
            file=legible(str(path)),
        ) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def make_folder(folder: Path) -> None:
    """Makes it and those above it, so that they outlast a power cut."""
    missing = [it for it in (folder, *folder.parents) if not it.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for made in missing:
        sync_folder(made.parent)


def sync_folder(folder: Path) -> None:
    """Puts the names in it on the disk. Windows and some network drives have no way to."""
    try:
        handle = os.open(folder, os.O_RDONLY)
    except PermissionError:
        return
    try:
        os.fsync(handle)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EBADF):
            raise
    finally:
        os.close(handle)


def _mode_within(folder: Path, *models: Path | None) -> int:
    """The widest mode for a new file in `folder` that lets in nobody whom a model keeps out."""
    mode = 0o666
    for found in (it.stat() for it in models if it and os.path.exists(it)):
        mode &= found.st_mode
        if found.st_gid != _group_of_new_files(folder):
            # Its group is other people, so it and the rest get only what both had.
            shared = found.st_mode >> 3 & found.st_mode & 0o7
            mode &= shared << 3 | shared
    return mode | 0o600


def _group_of_new_files(folder: Path) -> int:
    found = folder.stat()
    if sys.platform == "linux" and not found.st_mode & stat.S_ISGID:
        return os.getegid()
    return found.st_gid
