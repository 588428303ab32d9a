"""Changes as people read them: whose, what, before and after."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ledger.campaign import EXISTS, KINDS, Cell, Change, origin
from ledger.text.amounts import as_number, exact
from projections.view import View

BAR = 10
# What is worth telling of a thing that has only just been made.
_TOLD_WHEN_NEW = ("actions", "days", "progress", "status", "stock")


@dataclass
class Shown:
    subject: str
    # What the subject is: one of `KINDS`.
    kind: str
    field: str
    before: Any
    after: Any
    phrase: str
    # Names can repeat, and this cannot.
    cell: Cell

    def as_json(self) -> dict[str, Any]:
        fields = vars(self).items()
        return {name: as_number(it) if isinstance(it, Decimal) else it for name, it in fields}


def bar(progress: int, target: int) -> str:
    width = min(target, BAR)
    filled = max(progress * width // max(target, 1), min(progress, 1))
    return "█" * filled + "░" * (width - filled)


def describe(view: View, changes: list[Change]) -> list[Shown]:
    """Bookkeeping that is on no sheet, such as a game's memory, is left out."""
    by_subject: dict[str, list[Change]] = defaultdict(list)
    for change in changes:
        by_subject[change.subject].append(change)
    # What an entry achieved comes before what it cost.
    rows, public = [], view.visibility.public
    for subject in sorted(by_subject, key=_rank):
        rows += _Subject(view, by_subject[subject], public).shown()
    # One entry's choices all go by its number.
    said = set()
    for row in rows:
        if row.kind != "choice":
            continue
        if (row.subject, row.phrase) in said:
            row.phrase = "as does another" if row.phrase == "waits" else "as is another"
        else:
            said.add((row.subject, row.phrase))
    return rows


def _rank(subject: str) -> int:
    return "pcfwgtqs".index(subject[0])


class _Subject:
    def __init__(self, view: View, cells: list[Change], public: bool) -> None:
        self.view, self.cells, self.id = view, cells, cells[0].subject
        self.kind = KINDS[self.id[0]]
        self.whole = {change.field: change for change in cells if change.key is None}
        if self.kind == "campaign":
            self.name = "Campaign"
        elif self.kind == "thread":
            self.name = f"Thread {self.id[1:]}"
        elif self.kind == "choice":
            self.name = f"Choice {origin(self.id)}"
        else:
            self.name = view.name(self.id)
            if not public and "name" in self.whole and not view.lookup(self.id):
                # A preview speaks of things that no entry has made yet.
                self.name = self.value("name") or self.name

    def value(self, field: str) -> Any:
        if change := self.whole.get(field):
            return change.after or change.before
        entity = self.view.lookup(self.id)
        return self.view.visibility.word(entity, field) if entity else ""

    def row(self, change: Change, field: str, before: Any, after: Any, phrase: str) -> Shown:
        return Shown(self.name, self.kind, field, before, after, self.view.say(phrase), change[:3])

    def shown(self) -> list[Shown]:
        exists = self.whole.get(EXISTS)
        rows = [self._arrival(exists)] if exists else []
        if exists and not exists.after:
            return rows
        for change in self.cells:
            if change.key is not None:
                rows += self._keyed(change, change.key)
            elif not exists or change.field in _TOLD_WHEN_NEW:
                rows += self._whole(change)
        if len(rows) < 2:
            return rows
        # A project's bar leads its line, and a budget closes a character's.
        return sorted(rows, key=lambda it: (it.field.endswith("_left"), it.field == "status"))

    def _arrival(self, change: Change) -> Shown:
        if self.kind == "thread":
            phrase = f"{'new' if change.after else 'gone'}: {self.value('text')}"
        elif self.kind == "choice":
            waits = change.after and "status" not in self.whole
            phrase = "waits" if waits else "is put" if change.after else "gone"
        elif self.kind == "project" and change.after:
            phrase = f"new project, target {self.value('target'):,}"
        else:
            phrase = f"new {self.kind}" if change.after else "gone"
        return self.row(change, EXISTS, change.before, change.after, phrase)

    def _whole(self, change: Change) -> list[Shown]:
        _, field, _, before, after = change
        if field in ("actions", "days"):
            return [
                self.row(change, f"{field}_left", before, after, f"{field} {before:,} → {after:,}")
            ]
        if field == "progress":
            target = self.value("target") or max(before, after)
            phrase = f"{bar(after, target)} {before:,} → {after:,} of {target:,}"
        elif field == "status":
            reopened = "back in play" if self.kind == "character" else "open again"
            if self.kind == "schedule" and after == "abandoned":
                return [self.row(change, field, before, after, "stopped")]
            phrase = reopened if after == "open" else after
            if self.kind == "ware":
                phrase = "on sale again" if after == "open" else "off sale"
        elif field == "limited":
            phrase = "stock counted" if after else "never runs out"
        elif field == "hidden_by":
            field, before, after = "hide_progress", bool(before), bool(after)
            phrase = "progress hidden" if after else "progress shown"
        elif field == "in_period":
            phrase = "period open" if after else "period closed"
        elif field == "owner":
            before, after = (it and self.view.name(it) for it in (before, after))
            phrase = f"owner {before or 'none'} → {after or 'none'}"
        elif field == "due":
            phrase = f"due day {before or 'none'} → {after or 'none'}"
        elif field in ("line", "every", "first"):
            field = "do" if field == "line" else field
            before, after = (self.view.say(it) if field == "do" else it for it in (before, after))
            phrase = f"{field} {before} → {after}"
        elif field in ("target", "day", "session", "period", "stock"):
            phrase = f"{field} {before:,} → {after:,}"
        elif field in ("name", "player", "note", "text") and (before or self.kind != "campaign"):
            before, after = self.view.say(before), self.view.say(after)
            phrase = f"{field} {before or 'none'} → {after or 'none'}"
        else:
            return []
        if field == "in_period" and "period" in self.whole:
            return []
        return [self.row(change, field, before, after, phrase)] if before != after else []

    def _keyed(self, change: Change, key: str) -> list[Shown]:
        _, field, _, before, after = change
        if field in ("stats", "price", "standings"):
            before, after = exact(before or 0), exact(after or 0)
            if before == after:
                return []
            if field == "standings":
                label, spelt = f"standing with {self.view.name(key)}", f"{before:,} → {after:,}"
            else:
                label = key if field == "stats" else f"price in {key}"
                spelt = " → ".join(map(self.view.rules.stat(key).spell_value, (before, after)))
            return [self.row(change, label, before, after, f"{label} {spelt}")]
        if field == "rules":
            phrase = f"{key} {before or 'unset'} → {after or 'unset'}"
            return [self.row(change, f"rule {key}", before, after, phrase)]
        if field not in ("holdings", "conditions"):
            return []
        thing = after or before
        label, plain = f"{thing.kind} {thing.name}", thing.kind in ("item", "condition")
        name = thing.name if plain else f"{thing.name} ({thing.kind})"
        was, now = (getattr(it, "quantity", int(it is not None)) for it in (before, after))
        if was == now:
            note = self.view.say(after.note)
            changed = before.note != after.note and note
            return (
                [self.row(change, label, self.view.say(before.note), note, f"{name}: {note}")]
                if changed
                else []
            )
        if was + now > 1:
            phrase = f"{name} {was:,} → {now:,}"
        else:
            gain, loss = ("gains", "loses") if field == "holdings" else ("now has", "is rid of")
            phrase = f"{gain if now else loss} {name}"
            if now and (level := getattr(after, "level", 0)):
                phrase += f" at level {level:,}"
        return [self.row(change, label, was, now, phrase)]
