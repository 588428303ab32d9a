"""Reading the files that users hand in, and writing files whole or not at all."""

import codecs
import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from ledger import limits
from ledger.errors import BadInput, Forbidden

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
        raise Forbidden("The server reads no file by its path.", "Send the file's text instead.")
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), limit)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.", "Check the path.") from error


def read_stream(stream: BinaryIO, name: str, limit: int = limits.FILE_BYTES) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise BadInput(f"{name} is over the limit of {limit >> 20} MB.", "Split it into parts.")
    return data


def decode(data: bytes, name: str) -> str:
    return decode_as(data, name, None, "Save it as UTF-8 text.")[0]


def decode_as(data: bytes, name: str, encoding: str | None, hint: str) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), codecs.lookup(encoding).name
        except LookupError:
            raise BadInput(f'There is no encoding "{encoding}".', hint) from None
        except ValueError:
            raise BadInput(f"{name} is not text in {encoding}.", hint) from None
    from charset_normalizer import from_bytes

    # The threshold is off: a short file of names and numbers can look like noise.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    # Nearly any bytes pass for cp1252, and the library's own ranking then garbles "Zoë −2".
    match = min(matches, key=lambda it: it.encoding == "cp1252", default=None)
    if match is None:
        raise BadInput(f"{name} is not a text file in Unicode or Windows-1252.", hint)
    return str(match), match.encoding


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
