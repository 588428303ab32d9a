"""For a front end that runs beside the campaign's file, and keeps it open for a while."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from commands.service.write_options import WriteOptions
from ledger.engine.resolve import validated
from ledger.events.entry import Stamp
from ledger.store.files import decode as decode
from ledger.store.files import read_bytes, read_stream

if TYPE_CHECKING:
    from commands.service.service import Service


def catch_up(service: "Service") -> None:
    """With what others have written since it was opened."""
    service.ledger.refresh()


def watch_progress(service: "Service", progress: Callable[[Any, str, int], Iterable[Any]]) -> None:
    service.ledger.history.progress = progress


def whereabouts(service: "Service") -> str:
    """Its path or address, with no password."""
    return service.ledger.store.label


def line_stamp(options: WriteOptions, author: str) -> Stamp:
    """Only what one line of a file says for itself. The rest is left for the file's own stamp."""
    stamp, typed = options.stamp(author), options._asdict()
    given = {it: getattr(stamp, it) for it in Stamp.model_fields if typed.get(it)}
    return validated(Stamp, given | ({"secret": True} if stamp.secret else {}))


def read_text(source: Path | BinaryIO, name: str) -> str:
    data = read_bytes(source) if isinstance(source, Path) else read_stream(source, name)
    return decode(data, name)


def using_cores() -> AbstractContextManager[object]:
    """Within it, a long history is read by several processes."""
    from ledger.store import parallel_reads

    return parallel_reads.using_cores()
