"""Finding the few entries that may hold a secret, without reading the many that do not."""

from collections.abc import Sequence

from ledger.store.history import History

# Entries are stored as JSON without their defaults, so only a secret leaves this key behind.
_SECRET = b'secret":'
_AT_ONCE = 500


def may_hold_secrets(history: History, among: Sequence[int] | None = None) -> set[int]:
    """Of these entries, or of all. Where the database cannot search, that is every one."""
    store, searched = history.store, 0
    found: set[int] = set()
    with store.optional():
        rows = f"FROM {store.recorder.table} WHERE originator_id = ?"
        [(newest,)] = store.sql(f"SELECT max(originator_version) {rows}", [store.stream]) or [(0,)]
        holds = "instr(state, ?)" if store.path else "position(? IN state)"
        query = f"SELECT originator_version {rows} AND {holds} > 0"
        runs = [among[at : at + _AT_ONCE] for at in range(0, len(among), _AT_ONCE)] if among else []
        for run in [()] if among is None else runs:
            only = f" AND originator_version IN ({','.join('?' * len(run))})" if run else ""
            found.update(it for (it,) in store.sql(query + only, [store.stream, _SECRET, *run]))
        searched = newest or 0
    # A rehearsal's entries are in no table.
    rest = range(searched + 1, history.head + 1)
    found.update(rest if among is None else (it for it in among if it in rest))
    return {it for it in found if it <= history.head}
