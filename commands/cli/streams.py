"""Standard streams that a command can use without fear, wherever they lead."""

import errno
import io
import os
import sys
from typing import TextIO

# Nobody is reading. Windows reports a closed pipe as EINVAL.
_UNREAD = (errno.EPIPE, errno.EINVAL, errno.ECONNRESET)


class Outlet(io.TextIOWrapper):
    """A pipe or a file. A write that fails ends the printing, and never the work."""

    fault: OSError | None = None

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.fault = error
        # What is still buffered must go somewhere, or Python complains as it exits.
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())


def prepare() -> None:
    if not _can_be_read(sys.stdin):
        sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
    sys.stdout, sys.stderr = _outlet(sys.stdout), _outlet(sys.stderr)


def has_ended(stream: TextIO) -> bool:
    return isinstance(stream, Outlet) and stream.fault is not None


def loss(stream: TextIO) -> str | None:
    """Why output that someone wanted did not arrive. A reader that has seen enough is no loss."""
    stream.flush()
    fault = stream.fault if isinstance(stream, Outlet) else None
    return fault.strerror if fault and fault.errno not in _UNREAD else None


def _can_be_read(stream: TextIO | None) -> bool:
    if stream is None:
        return False
    if stream.isatty():
        # Windows calls NUL a terminal too, but opens it as a file.
        return sys.platform != "win32" or not isinstance(stream.buffer.raw, io.FileIO)
    try:
        os.read(stream.fileno(), 0)
    except OSError:
        return False
    return True


def _outlet(stream: TextIO | None) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream or Outlet(io.FileIO(os.devnull, "w"), "utf-8", "replace")
    if stream.isatty():
        stream.reconfigure(errors="replace")
        return stream
    # Left alone, Windows would use a code page that has no arrows or bars.
    encoding = stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8"
    file = io.BufferedWriter(io.FileIO(stream.fileno(), "w", closefd=False))
    return Outlet(file, encoding, "replace", line_buffering=stream.line_buffering)
