"""What a sheet is made of. Every front end draws these, and none reads their text."""

from typing import Annotated, Literal

from pydantic import Field

from ledger.campaign import Cell
from projections.results import Quantity, Result


class SheetItem(Result):
    kind: str
    label: str
    # All of it in words, for a medium that draws nothing: "HP 14/18".
    text: str
    # What to ask `why` for the entries behind it. Empty if there are none.
    why: dict[str, str] = {}
    cell: Cell | None = Field(default=None, exclude=True)


class StatItem(SheetItem):
    stat: str
    value: Quantity
    # The top of its scale, if it has one.
    most: Quantity | None
    # The two parts of `text`, "HP 14" and "/18", as the maximum may be a stat of its own.
    reading: str = Field(exclude=True)
    out_of: str = Field(exclude=True)

    @property
    def figure(self) -> str:
        """`reading` without the label that leads it."""
        return self.reading[len(self.label) + 1 :]


class NumberItem(StatItem):
    kind: Literal["number"] = "number"


class DotsItem(StatItem):
    """A rating: `value` dots out of `most`."""

    kind: Literal["dots"] = "dots"


class TrackItem(StatItem):
    """Something that fills or drains, between 0 and `most`."""

    kind: Literal["track"] = "track"


class PurseItem(StatItem):
    kind: Literal["purse"] = "purse"
    # What each coin is worth, largest first.
    coins: dict[str, Quantity]
    # How many of each it comes to, in words: ("1,200", "gp").
    counted: list[tuple[str, str]] = Field(default=[], exclude=True)


class WordItem(StatItem):
    """A stat whose values have names."""

    kind: Literal["word"] = "word"
    word: str


class DetailItem(SheetItem):
    """A stat of words."""

    kind: Literal["detail"] = "detail"
    stat: str
    value: str
    # One by one, if it is a list.
    words: list[str]


class StandingItem(SheetItem):
    kind: Literal["standing"] = "standing"
    value: int


class ClockItem(SheetItem):
    kind: Literal["clock"] = "clock"
    # None where the progress is hidden.
    value: int | None
    most: int


class WorkItem(SheetItem):
    """A project whose progress is days spent."""

    kind: Literal["work"] = "work"
    value: int | None
    most: int
    days_left: int | None
    paused: bool


class ThingItem(SheetItem):
    """One of a list of belongings or conditions."""

    kind: Literal["thing"] = "thing"
    value: int
    note: str
    secret: bool
    # In words: "50 gp each". Empty if it has none.
    worth: str = ""


class TextItem(SheetItem):
    kind: Literal["text"] = "text"


AnyStat = NumberItem | DotsItem | TrackItem | PurseItem | WordItem
Item = AnyStat | DetailItem | StandingItem | ClockItem | WorkItem | ThingItem | TextItem


class SheetSection(Result):
    heading: str
    items: list[Annotated[Item, Field(discriminator="kind")]]
