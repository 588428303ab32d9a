"""Where an export goes."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import BadInput
from ledger.messages.parts import own_text
from ledger.store.files import make_folder, written_whole
from ledger.store.history import History

_ELSEWHERE = "Export to another path."


@contextmanager
def destination(history: History, path: Path) -> Iterator[Path]:
    """Yields a scratch file, which takes the place of `path` if the block succeeds. Otherwise
    nothing is left behind, not even the folders that were made for it."""
    made: list[Path] = []
    try:
        try:
            made = [folder for folder in path.parents if not folder.exists()]
            make_folder(path.parent)
            _check(history, path)
        except OSError as error:
            cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
            raise BadInput(
                f"Cannot write {own_text(path)}: {cause}.",
                "Choose another path.",
                "cannot-write",
                field="path",
            ) from error
        with written_whole(path, history.store.path) as scratch:
            yield scratch
    except BaseException:
        for folder in made:
            with suppress(OSError):
                folder.rmdir()
        raise


@contextmanager
def replaced_together(paths: Sequence[Path]) -> Iterator[None]:
    """Moves these files aside while the block puts new ones there, and back if it fails.
    Windows will not move a file that is open, so that shows before any has been replaced."""
    cleared: dict[Path, Path | None] = {}
    try:
        for path in paths:
            cleared[path] = _move_aside(path)
        yield
    except BaseException:
        for path, old in cleared.items():
            with suppress(OSError):
                if old:
                    old.replace(path)
                else:
                    path.unlink()
        raise
    for old in filter(None, cleared.values()):
        with suppress(OSError):
            old.unlink()


def _move_aside(path: Path) -> Path | None:
    try:
        return path.replace(path.with_name(f".{path.name}.{os.getpid()}.old"))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadInput(
            f"Cannot write {own_text(path)}: {error.strerror}. No file was replaced.",
            "Close it if it is open in another program, or choose another path.",
            "cannot-replace",
            field="path",
        ) from error


def _check(history: History, path: Path) -> None:
    own = history.store.path
    if own and path.exists() and path.samefile(own):
        raise BadInput(
            f"{own_text(path)} is the campaign itself.",
            _ELSEWHERE,
            "path-is-campaign",
            field="path",
        )
    if path.is_dir():
        raise BadInput(f"{own_text(path)} is a folder.", _ELSEWHERE, "path-is-folder", field="path")
