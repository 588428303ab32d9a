"""Finding the few entries that may hold something, without reading the many that do not."""

from collections.abc import Iterable, Sequence

from pydantic_core import to_json

from ledger.store.database import Recorder
from ledger.store.history import History

# Entries are stored as JSON without their defaults, so one that lacks this word holds no secret.
_SECRET = b"secret"
_AT_ONCE = 500


def may_hold_secrets(
    history: History, among: Sequence[int] | None = None, words: Iterable[str] = ()
) -> set[int]:
    """Of these entries, or of all. One that has any of `words` in it counts too."""
    # As they stand within a JSON string.
    return _holding(history, among, [_SECRET, *(to_json(it)[1:-1] for it in words)])


def may_be(history: History, command: str, among: Sequence[int]) -> set[int]:
    """Those of these entries that may have been made by this command."""
    return _holding(history, among, [b'"command":' + to_json(command)])


def _holding(history: History, among: Sequence[int] | None, sought: list[bytes]) -> set[int]:
    store = history.store
    if not isinstance(store.recorder, Recorder):
        # A rehearsal's entries are in no table.
        return set(range(1, history.head + 1) if among is None else among)
    holds = "instr(state, ?)" if store.path else "position(? IN state)"
    holds = " OR ".join([f"{holds} > 0"] * len(sought))
    query = (
        f"SELECT originator_version FROM {store.recorder.table}"
        f" WHERE originator_id = ? AND ({holds}) AND originator_version"
    )
    if among is None:
        rows = store.sql(f"{query} <= ?", [store.stream, *sought, history.head])
    else:
        rows = []
        for at in range(0, len(among), _AT_ONCE):
            run = among[at : at + _AT_ONCE]
            rows += store.sql(
                f"{query} IN ({','.join('?' * len(run))})", [store.stream, *sought, *run]
            )
    return {number for (number,) in rows}
