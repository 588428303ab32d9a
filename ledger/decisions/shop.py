"""Keeping the shop: what it sells, at what price, and how many it has."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from ledger import limits
from ledger.campaign.ware import Ware
from ledger.decisions import goods
from ledger.engine.decision import Decision
from ledger.engine.fields import Amounts, Count, Key, Name, Offers, Positive, Text
from ledger.engine.play import Play
from ledger.engine.resolve import BadField, Resolver
from ledger.engine.traits import Trait
from ledger.errors import BadInput, Refused
from ledger.events.shop import StockChanged, WareAdded, WareEdited, WareRemoved
from ledger.messages.parts import command, field
from ledger.text.amounts import Amount
from ledger.text.names import fold, listing, match

PRICE = "What one costs, in one stat or several."


def find_ware(resolver: Resolver, typed: str, hint: str) -> Ware:
    wares = resolver.then.wares
    if ware := wares.named(typed):
        return ware
    # Once Rope is off sale, its name must not come to mean Rope ladder.
    gone = wares.each() if wares.may_have_finished(typed) else ()
    if namesakes := [it for it in gone if fold(it.name) == fold(typed)]:
        return namesakes[-1]
    try:
        return match(typed, ((it.name, it) for it in wares.live()), "ware", hint)
    except BadInput as error:
        raise BadField.of("thing", error) from None


def on_sale(play: Play, subject: str) -> Ware:
    ware = play.campaign.ware(subject)
    play.draw_on(ware)
    if ware.finished:
        raise Refused(
            f"{ware} is no longer in the shop.",
            f"{command('shop add', {'thing': ware}, price={'STAT': 'N'})} puts it back.",
            "off-sale",
        )
    return ware


def change_stock(play: Play, ware: Ware, by: int) -> None:
    if ware.stock + by > limits.NUMBER:
        raise BadInput(
            f"That would take {ware} past the limit of 10^12 for a number.",
            "Give a smaller number.",
            "number-too-large",
            most=limits.NUMBER,
        )
    if by:
        play.emit(StockChanged(ware=ware.id, by=by))


def _stored(price: Mapping[str, Amount]) -> dict[str, str]:
    return {stat: str(amount) for stat, amount in price.items()}


class AddWare(Decision):
    """Put a thing up for sale."""

    command = "shop add"
    traits = Trait.BOOKKEEPING
    positional = ("thing",)
    example = '"Healing potion" --price gold=50 --stock 3'

    thing: Name = Field(description="What is for sale.")
    price: Amounts = Field(description=PRICE)
    stock: Count | None = Field(
        None, description="How many there are. If left out, there is no end of them."
    )
    kind: Key = Field("item", description="Its kind on the buyer's sheet.")
    note: Text | None = Field(None, description="A line that goes with it to the buyer's sheet.")
    level: Count | None = Field(None, description="The least level of whoever buys it.")

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        return goods.read_price(resolver, fields)

    def decide(self, play: Play) -> str:
        if other := play.campaign.wares.named(self.thing):
            raise BadInput(
                f"{other} is in the shop already.",
                f"{command('shop edit', {'thing': other})} reprices it, and "
                f"{command('shop restock', {'thing': other, 'count': 'N'})} adds more.",
                "name-taken",
            )
        play.emit(
            WareAdded(
                id=play.new_id("w"),
                name=self.thing,
                kind=self.kind,
                note=self.note or "",
                price=_stored(self.price),
                limited=self.stock is not None,
                level=self.level or 0,
            )
        )
        ware = play.campaign.ware(play.new_id("w"))
        change_stock(play, ware, self.stock or 0)
        needs = f", from level {self.level:,}" if self.level else ""
        return f"For sale: {ware}, at {goods.spell_price(play, self.price)}{needs}"


class _OfWare(Decision):
    positional: ClassVar[tuple[str, ...]] = ("thing",)
    internal = ("ware",)

    thing: Annotated[Name, Offers("ware")] = Field(description="The ware.")
    ware: str = ""

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        if "thing" not in fields:
            return fields
        ware = find_ware(resolver, str(fields["thing"]), f"{command('shop add')} puts one on sale.")
        return {**goods.read_price(resolver, fields), "thing": ware.name, "ware": ware.id}


class EditWare(_OfWare):
    """Change a ware's price, stock, level or note."""

    command = "shop edit"
    traits = Trait.BOOKKEEPING
    example = "Healing --price gold=60"
    alternatives = (("stock", "unlimited"),)

    price: Amounts | None = Field(None, description=PRICE)
    stock: Count | None = Field(None, description="How many there are now.")
    unlimited: bool = Field(False, description="It no longer runs out.")
    note: Text | None = Field(None, description="A line that goes with it to the buyer's sheet.")
    level: Count | None = Field(None, description="The least level of whoever buys it.")

    def decide(self, play: Play) -> str:
        ware, said = on_sale(play, self.ware), []
        if self.price:
            play.emit(WareEdited(ware=ware.id, price=_stored(self.price)))
            said.append(f"costs {goods.spell_price(play, self.price)}")
        if self.stock is not None or self.unlimited:
            play.emit(WareEdited(ware=ware.id, limited=not self.unlimited))
            change_stock(play, ware, (self.stock or 0) - ware.stock)
            said.append("never runs out" if self.unlimited else f"has a stock of {self.stock:,}")
        if self.note:
            play.emit(WareEdited(ware=ware.id, note=self.note))
            said.append("has a new note")
        if self.level is not None:
            play.emit(WareEdited(ware=ware.id, level=self.level))
            said.append(f"needs level {self.level:,}" if self.level else "needs no level")
        if not said:
            fields = map(field, ("price", "stock", "unlimited", "note", "level"))
            raise BadInput(
                "Nothing to change.", f"Give {listing(fields, 'or')}.", "nothing-to-change"
            )
        return f"In the shop, {ware} {', '.join(said)}"


class Restock(_OfWare):
    """Add to a ware's stock."""

    command = "shop restock"
    traits = Trait.SCHEDULABLE | Trait.BOOKKEEPING
    works_on: ClassVar[str] = "ware"
    positional = ("thing", "count")
    example = "Healing 5"

    count: Positive = Field(description="How many more.")

    def decide(self, play: Play) -> str:
        ware = on_sale(play, self.ware)
        if not ware.limited:
            raise Refused(
                f"{ware} never runs out.",
                f"{command('shop edit', {'thing': ware}, stock='N')} counts it.",
                "unlimited-stock",
            )
        change_stock(play, ware, self.count)
        return f"The shop gets in {goods.spell_things(self.count, str(ware))}"


class RemoveWare(_OfWare):
    """Take a ware off sale. What has been bought stays."""

    command = "shop remove"
    traits = Trait.BOOKKEEPING
    example = "Healing"

    def decide(self, play: Play) -> str:
        ware = on_sale(play, self.ware)
        play.emit(WareRemoved(ware=ware.id))
        return f"No longer for sale: {ware}"
