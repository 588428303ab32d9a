"""Where an export goes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import BadInput
from ledger.files import written_whole
from ledger.history import History


@contextmanager
def destination(history: History, path: Path) -> Iterator[Path]:
    """Yields a scratch file, which takes the place of `path` if the block succeeds. Otherwise
    nothing is left behind, not even the folders that were made for it."""
    made: list[Path] = []
    try:
        try:
            made = [folder for folder in path.parents if not folder.exists()]
            path.parent.mkdir(parents=True, exist_ok=True)
            _check(history, path)
        except OSError as error:
            cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
            raise BadInput(f"Cannot write {path}: {cause}.", "Choose another path.") from error
        with written_whole(path) as scratch:
            yield scratch
    except BaseException:
        for folder in made:
            with suppress(OSError):
                folder.rmdir()
        raise


def _check(history: History, path: Path) -> None:
    own = history.store.path
    if own and path.exists() and path.samefile(own):
        raise BadInput(f"{path} is the campaign itself.", "Export to another path.")
    if path.is_dir():
        raise BadInput(f"{path} is a folder.", "Export to another path.")
