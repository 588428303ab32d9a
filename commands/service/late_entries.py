"""Which entry `before` means, when it names a period or a session."""

import re
from collections.abc import Mapping

from ledger.corrections.plan import Insert
from ledger.engine.traits import Trait
from ledger.errors import BadInput, RuleRefused
from ledger.events.entry import order
from ledger.ledger import Ledger
from ledger.messages.parts import own_text
from ledger.store.index import CLOSINGS, OPENINGS
from projections.points import landmarks, span_of


def anchor(
    ledger: Ledger, before: int | str, command: str = "", fields: Mapping[str, object] | None = None
) -> int:
    """The entry that starts that period or session. An action that the rules refuse between two
    periods goes at the end of the earlier one instead, ahead of its `close`."""
    if isinstance(before, int):
        return before
    found = re.fullmatch(r"(?:(session|period)\s*[: ]\s*|#)?([0-9]{1,13})", before.strip().lower())
    if not found:
        raise BadInput(
            f'"{own_text(before)}" is not a place in history.',
            "Give an entry's number, session:3 or period:2.",
            "bad-point",
            field="before",
        )
    if found[1] is None:
        return int(found[2])
    ledger.refresh()
    history = ledger.history
    start, _ = span_of(history, found[1], int(found[2]))
    if found[1] == "period" and ledger.rules.has(command, Trait.ACTION):
        revision = history.revision()
        closings, openings = (
            [it for it in landmarks(history, revision, tag) if order(it) < order(start)]
            for tag in (CLOSINGS, OPENINGS)
        )
        between = closings and order(closings[-1]) >= order(openings[-1])
        if between and _refused(ledger, start[-1], command, fields or {}):
            return closings[-1][-1]
    return start[-1]


def _refused(ledger: Ledger, before: int, command: str, fields: Mapping[str, object]) -> bool:
    try:
        ledger.correct(Insert(before, command, fields), dry_run=True)
    except (RuleRefused, BadInput):
        return True
    return False
