"""What every correction goes through: a draft entry, a walk over what follows, a receipt."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from ledger.campaign import Campaign
from ledger.corrections.restate import Restatement
from ledger.dice.rolling import Roller
from ledger.errors import BadInput
from ledger.events.entry import Correction, Entry, Place
from ledger.events.outcome import Outcome
from ledger.messages.parts import field
from ledger.receipt import Receipt
from ledger.store.history import History
from ledger.store.revision import Revision
from ledger.text.names import listing


def check_settlements(keep: Collection[int], drop: Collection[int]) -> None:
    if both := sorted(set(keep) & set(drop)):
        raise BadInput(
            f"Entry {both[0]} is both kept and dropped.",
            "Choose one.",
            "kept-and-dropped",
            entries=both,
        )


@dataclass
class Drafter:
    history: History
    today: Campaign
    # The entry to be, so far with only its number and its stamp.
    blank: Entry
    keep: Collection[int]
    drop: Collection[int]
    roller: Roller | None

    def draft(self, command: str, summary: str, reach: Place, *targets: int, **said: Any) -> Entry:
        secret = (self.blank.number,) if self.blank.secret else ()
        drops = tuple(sorted(set(self.drop)))
        return self.blank.model_copy(
            update={
                "command": command,
                "outcome": Outcome(summary=summary, secret=secret),
                "correction": Correction(targets=targets, reach=reach, drops=drops, **said),
            }
        )

    def work(self, then: Campaign, before: Revision, draft: Entry) -> Restatement:
        after = Revision([*before.corrections, draft])
        holds = self.moves_no_number(draft)
        return Restatement(then, then.copy(), before, after, self.keep, holds)

    def moves_no_number(self, entry: Entry) -> bool:
        """Whether it is about narration or secrecy alone, as is a void of such an entry."""
        said = entry.correction
        if entry.decides and entry.command != "reveal":
            return False
        if said is None:
            return True
        if said.fields or "override" in said.stamp:
            return False
        struck = (*said.drops, *(said.targets if entry.kind == "void" else ()))
        return all(self.moves_no_number(self.history.entry(it)) for it in struck)

    def finish(self, draft: Entry, work: Restatement) -> Receipt:
        assert draft.correction is not None
        if stray := sorted(set(self.drop) - work.seen | {*self.drop} & {1}):
            raise BadInput(
                f"Entry {listing(stray)} is not a decision that follows from this correction.",
                f"Leave out {field('drop')} to see the conflicts.",
                "stray-drop",
                entries=stray,
            )
        net = work.net()
        correction = draft.correction.model_copy(
            update={
                "keeps": tuple(work.keeps),
                "restated": work.restated,
                "reworded": work.reworded,
                "net": tuple(map(tuple, to_jsonable_python(net))),
            }
        )
        unsettled = {conflict.entry for conflict in work.conflicts}
        idle = sorted(set(self.keep) - set(work.keeps) - unsettled)
        warnings = [f"Entry {it} is in no conflict, and needs no {field('keep')}." for it in idle]
        if work.outdated:
            entries = "entry" if len(work.outdated) == 1 else "entries"
            warnings.append(
                f"The rules have changed since {entries} {listing(work.outdated)}. "
                "This correction applies the newer rules there."
            )
        return Receipt(
            draft.model_copy(update={"correction": correction}),
            work.new,
            net,
            warnings=warnings,
            restated=[it for it in work.restated if it not in {*correction.targets, *unsettled}],
            conflicts=work.conflicts,
            remarks=work.remarks,
        )
