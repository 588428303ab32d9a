"""Who can sign in. The table is apart from history, and no export, archive or backup reads it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Literal, NamedTuple

from ledger.errors import StoreError
from ledger.messages.parts import command
from ledger.store.base import Store
from ledger.text.names import fold

COLUMNS = (
    "(stream text NOT NULL, digest text NOT NULL, kind text NOT NULL, member text NOT NULL,"
    " gm integer NOT NULL, expires bigint NOT NULL, PRIMARY KEY (stream, digest))"
)

Kind = Literal["invitation", "browser", "token"]


class Pass(NamedTuple):
    """What a secret lets its holder do."""

    kind: str
    member: str
    gm: bool
    # In seconds since 1970. 0 is never.
    expires: int


class SignIns:
    """Secrets are long and random, so a plain hash of one gives nothing away.

    The table also keeps the server's few notes, such as its address, under a key in place of a
    hash. It needs no right to update a row.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._table = f"{store.database.prefix}sign_ins"

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Holds the writer lock, so that an invitation cannot be used twice."""
        with self._naming_the_grant(), self._store.locked():
            self._store.create_table(self._table, COLUMNS)
            self._delete("expires BETWEEN 1 AND ?", int(time.time()))
            yield

    @contextmanager
    def _naming_the_grant(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            if error.code == "not-granted":
                error.advice = (
                    f"Signing in needs the database's owner to run {command('invite')} once, and "
                    f"`GRANT SELECT, INSERT, DELETE ON {self._table} TO` this role."
                )
            raise

    def add(self, secret: str, granted: Pass) -> None:
        self._insert(_digest(secret), granted)

    def find(self, secret: str) -> Pass | None:
        return next((it for _, it in self._select("digest = ?", _digest(secret))), None)

    def remove(self, secret: str) -> None:
        self._delete("digest = ?", _digest(secret))

    def passes(self) -> list[Pass]:
        return [it for _, it in self._select("kind <> ?", "note")]

    def remove_member(self, name: str) -> None:
        for digest, granted in self._select("kind <> ?", "note"):
            if fold(granted.member) == fold(name):
                self._delete("digest = ?", digest)

    def digests(self) -> set[str]:
        return {digest for digest, _ in self._select("kind <> ?", "note")}

    def remove_digests(self, digests: set[str]) -> None:
        for digest in digests:
            self._delete("digest = ?", digest)

    def note(self, key: str) -> str | None:
        return next((it.member for _, it in self._select("digest = ?", f"#{_digest(key)}")), None)

    def set_note(self, key: str, text: str) -> None:
        self._delete("digest = ?", f"#{_digest(key)}")
        self._insert(f"#{_digest(key)}", Pass("note", text, False, 0))

    def supersede(self, key: str, secret: str) -> None:
        """Ends whichever secret was last given under this key."""
        if earlier := self.note(key):
            self._delete("digest = ?", earlier)
        self.set_note(key, _digest(secret))

    def _insert(self, digest: str, granted: Pass) -> None:
        kind, member, gm, expires = granted
        self._store.sql(
            f"INSERT INTO {self._table} VALUES (?, ?, ?, ?, ?, ?)",
            [self._store.stream, digest, kind, member, int(gm), expires],
        )

    def _delete(self, where: str, value: object) -> None:
        store = self._store
        store.sql(f"DELETE FROM {self._table} WHERE stream = ? AND {where}", [store.stream, value])

    def _select(self, where: str, value: object) -> list[tuple[str, Pass]]:
        if not self._store.has_table(self._table):
            return []
        with self._naming_the_grant():
            rows = self._store.sql(
                f"SELECT digest, kind, member, gm, expires FROM {self._table}"
                f" WHERE stream = ? AND {where} AND (expires = 0 OR expires > ?)",
                [self._store.stream, value, int(time.time())],
            )
        return [(digest, Pass(kind, name, bool(gm), end)) for digest, kind, name, gm, end in rows]


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
