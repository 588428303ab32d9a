"""The numbers on cards, each of which leads to the entries behind it."""

from typing import NamedTuple
from urllib.parse import quote

from ledger.campaign import Cell
from ledger.text.amounts import Amount, Coins, as_number, spell_amount


class TracedNumber(NamedTuple):
    cell: Cell
    label: str
    value: Amount
    coins: Coins | None
    # What it is by name: `who` with `stat`, `thing` or `faction`, or else `project`.
    query: dict[str, str]
    # How many came before it. The exported log names it by this, which is short.
    place: int
    # What its values are called, and for a derived stat how it is worked out.
    words: tuple[str, ...] = ()
    working: str = ""
    # For a stat of words, in place of `value`.
    text: str | None = None

    @property
    def fragment(self) -> str:
        """Its address on an exported page. A cell outlasts renames and later entries."""
        return "#why-" + quote("-".join(filter(None, self.cell)), safe=":", errors="replace")

    def step(self, by: Amount) -> str:
        return spell_amount(by, self.coins, signed=True).replace("-", "−")

    def spell(self, value: Amount) -> str:
        has_word = value in range(len(self.words))
        return self.words[int(value)] if has_word else spell_amount(value, self.coins)

    def for_script(self) -> list[object]:
        return [
            self.label,
            as_number(self.value),
            self.spell(self.value) if self.text is None else self.text,
            self.fragment,
            *filter(None, [self.working]),
        ]


class Numbers(dict[Cell, TracedNumber]):
    def add(
        self, cell: Cell, label: str, value: Amount, coins: Coins | None = None, **query: str
    ) -> TracedNumber:
        return self.setdefault(cell, TracedNumber(cell, label, value, coins, query, len(self)))
