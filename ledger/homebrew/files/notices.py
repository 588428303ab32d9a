"""Lines that a file puts on a sheet and in `status`, for as long as something holds."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ledger.campaign import Campaign, Character
from ledger.engine.decision import ACTION
from ledger.engine.fields import Key, Name
from ledger.engine.in_force import Rules
from ledger.homebrew.language.evaluation import number
from ledger.homebrew.language.expressions import Formula, Part, Wording
from ledger.homebrew.language.names import SLOT, Library, Names
from ledger.messages.parts import command


class Notice(Part):
    """A line on a character's sheet and in `status`, while `when` holds for them."""

    when: Formula
    text: Wording
    heading: Name = "Due"
    # The action that deals with it.
    action: Key | None = None


class Due(NamedTuple):
    heading: str
    text: str
    # Empty if no action deals with it.
    command: str

    def told(self, who: Character) -> str:
        if not self.command:
            return self.text
        return f"{self.text.rstrip('.')}: {command(self.command, {'who': who})}."


def due(
    campaign: Campaign, rules: Rules[Any], book: Library, notices: Iterable[Notice], who: Character
) -> Iterator[Due]:
    for notice in notices:
        names = Names(campaign, rules, book, who)
        if number(names.value(notice.when)):
            yield Due(notice.heading, _said(names, notice.text), _command(notice))


def _said(names: Names, wording: str) -> str:
    return SLOT.sub(lambda slot: names.filled(slot[1], str), wording)


def _command(notice: Notice) -> str:
    return ACTION + notice.action if notice.action else ""
