"""Swapping things and amounts between two sheets, in one entry."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from ledger import limits
from ledger.campaign import Campaign, Holding
from ledger.decisions import goods
from ledger.decisions.changing_hands import stat_changes_hands, thing_changes_hands
from ledger.decisions.goods import Owner
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Name, Offers, read_number
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.engine.resolve import BadField, OrFaction, Resolver
from ledger.engine.traits import Trait
from ledger.errors import BadInput
from ledger.messages.parts import command, either, field, own_text
from ledger.text.amounts import Amount, exact
from ledger.text.names import fold, listing, slug

Trader = Annotated[str, OrFaction("character")]
# The field of each side's goods, and that of their owner.
_SIDES = {"give": "who", "get": "with_"}
_TYPED = either(": a thing, THING=N for several, or STAT=N")


class Lot(NamedTuple):
    """One line of a trade, as it is stored."""

    side: str
    is_thing: bool
    name: str
    digits: str

    @property
    def amount(self) -> Amount:
        return exact(self.digits)

    @property
    def typed(self) -> str:
        return self.name if self.is_thing and self.amount == 1 else f"{self.name}={self.digits}"


class Trade(Decision):
    """Swap things and amounts, in one entry.

    Each side may hand over several things and amounts.
    """

    command = "trade"
    traits = Trait.OPEN_TO_PLAYERS | Trait.EXCHANGE | Trait.BY_HAND
    positional = ("who", "with_")
    example = "Mara Odo --give Sword --get gold=40"
    internal = ("lots",)

    who: Trader = Field(description="One side: a character, a faction or the party.")
    with_: Trader = Field(description="The other side.")
    give: Annotated[tuple[Name, ...], Offers("goods", "who")] = Field(
        description=f"What the first hands over{_TYPED}."
    )
    get: Annotated[tuple[Name, ...], Offers("goods", "with_")] = Field(
        description=f"What the first gets for it{_TYPED}."
    )
    lots: tuple[Lot, ...] = ()

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        if not fields.keys() >= {*_SIDES, *_SIDES.values()}:
            return fields
        if fields["who"] == fields["with_"]:
            name = resolver.then.bearer(fields["who"]).name
            raise BadField("with_", f"{name} is on both sides.", "Name two characters.")
        sides = {
            side: _read_lots(resolver, side, fields[side], resolver.then.bearer(fields[owner]))
            for side, owner in _SIDES.items()
        }
        typed = {side: [it.typed for it in lots] for side, lots in sides.items()}
        return {**fields, **typed, "lots": sides["give"] + sides["get"]}

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        def is_free(lot: Lot) -> bool:
            if lot.is_thing:
                return thing_changes_hands(campaign, [getattr(self, _SIDES[lot.side])], lot.name)
            return stat_changes_hands(campaign, rules, lot.name)

        return super().claims(campaign, rules) | {it.side for it in self.lots if not is_free(it)}

    def decide(self, play: Play) -> str:
        first, second = play.campaign.bearer(self.who), play.campaign.bearer(self.with_)
        givers, takers = {"give": first, "get": second}, {"give": second, "get": first}
        held: dict[Lot, Holding] = {}
        for lot in self.lots:
            if lot.is_thing:
                held[lot] = effects.find_holding(goods.holder(givers[lot.side]), lot.name)
                play.draw_on(held[lot])
        # All is handed over before any is received, so nobody pays with what they are getting.
        for lot in self.lots:
            if lot.is_thing:
                effects.take(play, goods.holder(givers[lot.side]), held[lot], int(lot.amount))
            else:
                goods.require_funds(play, givers[lot.side], lot.name, lot.amount)
                effects.change_stat(play, givers[lot.side], lot.name, -lot.amount)
        for lot in self.lots:
            if lot.is_thing:
                goods.receive(play, goods.holder(takers[lot.side]), held[lot], int(lot.amount))
            else:
                effects.change_stat(play, takers[lot.side], lot.name, lot.amount)
        gives, gets = (self._spell(play, side) for side in _SIDES)
        return f"{first} trades {gives} to {second} for {gets}"

    def _spell(self, play: Play, side: str) -> str:
        return listing(
            goods.spell_things(int(it.amount), it.name)
            if it.is_thing
            else goods.spell_sum(play, it.name, it.amount)
            for it in self.lots
            if it.side == side
        )


def _read_lots(resolver: Resolver, side: str, typed: Any, owner: Owner) -> list[Lot]:
    """What is named twice is added up."""
    totals: dict[tuple[bool, str], Amount] = {}
    for text in typed if isinstance(typed, list | tuple) else [typed]:
        for item in _items(resolver, side, str(text).split(","), owner):
            is_thing, name, amount = _read_item(resolver, side, item, owner)
            totals[is_thing, name] = exact(totals.get((is_thing, name), 0) + amount)
    if not totals:
        raise BadField(
            side, f"{field(side)} names nothing.", f"{command('transfer')} makes a gift."
        )
    return [Lot(side, *what, str(amount)) for what, amount in totals.items()]


def _items(resolver: Resolver, side: str, parts: Sequence[str], owner: Owner) -> Iterator[str]:
    """A comma parts two items, unless it is within a name on the sheet or within an amount."""
    names = [fold(it.name) for it in goods.holdings_of([owner]) if "," in it.name]
    start = 0
    while start < len(parts):
        item, end = parts[start], start + 1
        joined = item
        for at in range(end, min(len(parts), start + limits.NAME_LENGTH)):
            joined += f",{parts[at]}"
            if len(joined) > limits.NAME_LENGTH:
                break
            if "=" in joined or any(it.startswith(fold(joined)) for it in names):
                with suppress(BadInput):
                    _read_item(resolver, side, joined.strip(), owner, whole_names=True)
                    item, end = joined, at + 1
        if item.strip():
            yield item.strip()
        start = end


def _read_item(
    resolver: Resolver, side: str, typed: str, owner: Owner, whole_names: bool = False
) -> tuple[bool, str, Amount]:
    """With `whole_names`, a stat's name has no comma, which tells `Rope,gold=5` from a stat."""
    name, equals, count = typed.rpartition("=")
    if not equals or goods.holds([owner], typed):
        return True, goods.read_thing(side, typed, [owner]), 1
    if goods.holds([owner], name) and slug(name) not in owner.stats:
        with suppress(ValueError):
            if (number := read_number(count)) > 0:
                return True, goods.read_thing(side, name, [owner]), number
        raise BadField(
            side,
            f'''"{own_text(count[:40])}" is not a count of 1 or more.''',
            either(f"Write {name}=N.", "Give a whole number."),
        )
    if whole_names and "," in name:
        raise BadField(side, f'''There is no stat "{own_text(name)}".''', "Check its name.")
    return False, *goods.read_sum(resolver, side, typed, [owner])
