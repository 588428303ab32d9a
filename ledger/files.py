"""Reading the files that users hand in, and writing files whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ledger import limits
from ledger.errors import BadInput

# A spreadsheet reads a cell that starts with one of these as a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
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
    from charset_normalizer import from_bytes

    # The threshold is off: a short file of names and numbers can look like noise.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    # Nearly any bytes pass for cp1252, and the library's own ranking then garbles "Zoë −2".
    match = min(matches, key=lambda it: it.encoding == "cp1252", default=None)
    if match is None:
        raise BadInput(f"{name} is not a text file.", "Save it as UTF-8 text.")
    return str(match)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yields a scratch path beside `path`, which takes its place if the block succeeds."""
    scratch = path.with_name(f".{path.name[:40]}.{os.getpid()}.part")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise BadInput(
            f"Cannot write {path}: {error.strerror}.",
            "Close it if it is open in another program, or choose another path.",
        ) from error
    finally:
        if os.path.isdir(scratch):
            shutil.rmtree(scratch)
        elif os.path.lexists(scratch):
            scratch.unlink()
