"""One field of a form, and what it holds."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal, NamedTuple

from commands.service.forms.posted import AMOUNT

Widget = Literal["text", "long", "number", "flag", "one", "many", "rows", "grid", "fixed"]


class Option(NamedTuple):
    value: str
    label: str
    about: str = ""


class Row(NamedTuple):
    key: str = ""
    amount: str = ""
    # In a grid: what it is called, what it is now, a line about it, and all that it can be.
    label: str = ""
    now: str = ""
    help: str = ""
    values: tuple[str, ...] = ()
    # Whether it takes words or coins, and so cannot be stepped.
    wordy: bool = False


@dataclass
class Control:
    # The decision's field, and the input.
    field_name: str
    name: str
    label: str
    widget: Widget = "text"
    help: str = ""
    required: bool = False
    place: Literal["main", "rare", "roll"] = "main"
    values: list[str] = field(default_factory=list)
    # What can be picked. For text, what is suggested.
    options: list[Option] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    # The label of a box for what the picker does not offer.
    other: str = ""
    # Whether that box is folded away, as what is typed in it needs the GM.
    other_is_claim: bool = False
    # Whether a player's figure here waits for the GM.
    claim: bool = False
    placeholder: str = ""
    # Whether a grid's amounts are changes.
    adds: bool = False
    # Whether its rows are stats, and whoever fills it in may define another.
    makes_stats: bool = False
    # For ticks that start as things stand, how that is.
    was: str | None = None
    error: str = ""

    @property
    def value(self) -> str:
        return ", ".join(self.values)

    @property
    def typed(self) -> str:
        """What belongs in the box beside the picker."""
        return "" if any(it.value == self.value for it in self.options) else self.value

    @property
    def filled(self) -> bool:
        return bool(self.values or any(it.amount for it in self.rows))

    @property
    def sent(self) -> list[tuple[str, str]]:
        """What would be sent for it, untouched."""
        values = self.values if self.widget == "many" else [self.value] * (not self.rows)
        keys = [(self.name, it) for it in (*values, *(row.key for row in self.rows))]
        return keys + [(self.name + AMOUNT, it.amount) for it in self.rows]

    @property
    def offer(self) -> str:
        """It differs when the page must draw the control again."""
        rows = [(it.label, it.now) for it in self.rows]
        return sha256(ascii((self.widget, self.options, rows, self.was)).encode()).hexdigest()[:8]
