"""How something is to be written, as opposed to what."""

from typing import NamedTuple

from ledger.engine.resolve import validated
from ledger.events.entry import Stamp


class WriteOptions(NamedTuple):
    why: str | None = None
    by: str | None = None
    override: str | None = None
    key: str | None = None
    secret: bool = False
    seen_by: tuple[str, ...] = ()
    dry_run: bool = False
    # Whether a correction is agreed to without being shown first.
    yes: bool = False
    # An entry's number, or a point such as period:2.
    before: int | str | None = None
    keep: tuple[int, ...] = ()
    drop: tuple[int, ...] = ()

    def falling_back_on(self, defaults: "WriteOptions") -> "WriteOptions":
        if self.secret:
            # A line that is for the GM alone is not shown to the script's players.
            defaults = defaults._replace(seen_by=())
        return WriteOptions._make(
            default if own is None or own is False or own == () else own
            for own, default in zip(self, defaults, strict=True)
        )

    def stamp(self, author: str) -> Stamp:
        given: dict[str, object] = {
            "by": author if self.by is None else self.by,
            # An empty reason, as from an unset shell variable, is no cause to lose the entry.
            "why": self.why if self.why and self.why.strip() else None,
            "override": self.override,
            "key": self.key,
            "secret": self.secret or bool(self.seen_by),
            "seen_by": self.seen_by or None,
        }
        return validated(Stamp, {name: it for name, it in given.items() if it is not None})
