"""Knowing a request or an imported row that two copies both have, under whatever numbers."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.campaign import Campaign
from ledger.errors import Refused
from ledger.events.entry import Entry, Source
from ledger.integrity.counterparts import Counterparts
from ledger.requests.histories import Story
from ledger.store.history import History
from ledger.text.names import fold, plain_file_name


@dataclass(eq=False)
class Deed:
    """What was asked for once in this copy: by a request, or by a row that became an entry."""

    story: Story | None
    # The entry that carried it out, unless that has been undone.
    entry: int | None


class Deeds:
    """Make it once `twins` has met the other copy's entries. Rows are counted, so that two alike
    in one file stay two."""

    def __init__(
        self, history: History, twins: Counterparts, ours: Sequence[Story], theirs: Sequence[Story]
    ) -> None:
        self._twins = twins
        self._approved = {it.request.entry: it for it in theirs if it.request.entry}
        self._by_name: dict[object, Deed] = {}
        self._by_row: dict[object, list[Deed]] = defaultdict(list)
        self._found: dict[object, Deed] = {}
        revision, shared = history.revision(twins.common), twins.ours()
        their_names = {name for it in theirs for name in _names(it)}
        for story in ours:
            asked, entry = story.request.asked, story.request.entry
            undone = entry and entry > twins.common and revision.status(entry) == "undone"
            deed = Deed(story, None if undone else entry)
            self._by_name |= dict.fromkeys([*_names(story), *filter(None, [deed.entry])], deed)
            if asked.source and entry not in shared and their_names.isdisjoint(_names(story)):
                self._by_row[_row(asked.source, asked.command, asked.given)].append(deed)
        for it in history.stream(twins.common):
            if it.source and revision.status(it.number) != "undone":
                deed = self._by_name.setdefault(it.number, Deed(None, it.number))
                if deed.story is None and it.number not in shared:
                    self._by_row[_row(it.source, it.command, it.given)].append(deed)

    def of_entry(self, theirs: Entry, campaign: Campaign) -> Deed | None:
        if story := self._approved.get(theirs.number):
            return self.of_request(story, campaign)
        return self._of_row(theirs.number, theirs.source, theirs.command, theirs.given, campaign)

    def of_request(self, theirs: Story, campaign: Campaign) -> Deed | None:
        asked, entry = theirs.request.asked, theirs.request.entry
        for name in (*_names(theirs), entry and self._twins.number(entry)):
            if deed := self._by_name.get(name):
                return deed
        return self._of_row(theirs.mark, asked.source, asked.command, asked.given, campaign)

    def _of_row(
        self,
        name: object,
        source: Source | None,
        command: str,
        given: Mapping[str, Any],
        campaign: Campaign,
    ) -> Deed | None:
        if source and name not in self._found:
            try:
                alike = self._by_row[_row(source, command, self._twins.fields(given, campaign))]
            except Refused:
                return None
            if alike:
                self._found[name] = alike.pop(0)
        return self._found.get(name)


def _names(story: Story) -> list[object]:
    asked = story.request.asked
    return [story.mark, *([(fold(asked.by), asked.key)] if asked.key else [])]


def _row(source: Source, command: str, given: Mapping[str, Any]) -> object:
    """A mark's first parts may hold an id, which differs from copy to copy. The rest date it."""
    said = json.dumps(given, sort_keys=True)
    return plain_file_name(source.file), source.period, command, said, *source.mark.split(".")[2:]
