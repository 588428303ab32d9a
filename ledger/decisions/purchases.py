"""Buying and selling: the thing and its price, in one entry."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from ledger.campaign import PARTY, Campaign, Character
from ledger.campaign.ware import Ware
from ledger.decisions import goods
from ledger.decisions.changing_hands import thing_changes_hands
from ledger.decisions.shop import change_stock, find_ware, on_sale
from ledger.engine import effects
from ledger.engine.decision import Decision, FigureNeeded
from ledger.engine.fields import Amounts, HoldingRef, Key, Name, Offers, Positive, Who
from ledger.engine.figures import CHOICE, CLAIM
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.engine.resolve import OrFaction, Resolver
from ledger.engine.stacking import namesakes
from ledger.engine.traits import Trait
from ledger.engine.worth import proceeds, spell_worth, with_worth, worth_of
from ledger.messages.parts import command, field
from ledger.text.amounts import Amount, exact
from ledger.text.names import fold

Purse = Annotated[str, OrFaction("character")]


class Buy(Decision):
    """Pay for a thing, and put it on a sheet.

    Given a price, a ware needs its whole name, and any other name buys from outside the shop.
    """

    command = "buy"
    traits = Trait.OPEN_TO_PLAYERS | Trait.EXCHANGE | Trait.SCHEDULABLE
    works_on: ClassVar[str] = "ware"
    positional = ("who", "thing")
    example = "Mara Rope --count 2 --price gold=1"
    internal = ("ware",)

    who: Who = Field(description="Who gets it: a character, or the party.")
    thing: Annotated[Name, Offers("ware")] = Field(description="What is bought.")
    count: Annotated[Positive, CHOICE] = Field(1, description="How many.")
    price: Annotated[Amounts, CLAIM] | None = Field(
        None, description="What one costs, in place of the shop's price."
    )
    paid_by: Purse | None = Field(None, description="Who pays, such as the party or a faction.")
    ware: str | None = None

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        if "thing" not in fields:
            return fields
        fields, typed = goods.read_price(resolver, fields), str(fields["thing"])
        if "price" in fields and not resolver.then.wares.named(typed):
            return {**fields, "ware": None}
        outside = f"{field('price', 'STAT=N')} buys what is not in the shop."
        ware = find_ware(resolver, typed, outside)
        return {**fields, "thing": ware.name, "ware": ware.id}

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        payer = play.campaign.bearer(self.paid_by or self.who)
        ware = on_sale(play, self.ware) if self.ware else None
        price = self.price or (ware.cost if ware else {})
        what = goods.spell_things(self.count, str(ware or self.thing))
        if ware:
            play.draw_on(ware.covers.get("note"))
            _require_level(play, who, ware)
            self._take_from_stock(play, ware)
        else:
            self._warn_of_a_ware(play)
        for stat in sorted(price):
            cost = exact(price[stat] * self.count)
            if play.override and cost:
                # So that the entry says what was overridden.
                goods.require_funds(play, payer, stat, cost)
            effects.pay(play, payer, stat, cost, what)
        if ware:
            self._bring_home(play, who, ware)
        else:
            self._bring_from_outside(play, who, price)
        paid = f", paid by {payer}" if payer is not who else ""
        return f"{who} buys {what} for {goods.spell_price(play, price, self.count)}{paid}"

    def _bring_home(self, play: Play, who: Character, ware: Ware) -> None:
        """It is worth the shop's price, whatever was paid. So are its like that had no worth."""
        data = with_worth({}, ware.cost)
        held = next(iter(namesakes(play, who, ware.name, ware.kind)), None)
        if held and (held.note, held.data) == (ware.note, {}) and not play.would_hide(held):
            effects.give(play, who, held.name, ware.kind, self.count, ware.note, data or None)
        else:
            goods.gain(play, who, ware.name, ware.kind, self.count, ware.note, data)

    def _bring_from_outside(self, play: Play, who: Character, price: Mapping[str, Amount]) -> None:
        """It is worth what was paid, unless it is more of something that has no worth."""
        held = next(iter(namesakes(play, who, self.thing)), None)
        name, kind = (held.name, held.kind) if held else (self.thing, "item")
        is_known = held is not None and not play.would_hide(held)
        if held and is_known and worth_of(held) in ({}, price):
            effects.give(play, who, name, kind, self.count)
        else:
            goods.gain(play, who, name, kind, self.count, "", with_worth({}, price))

    def _take_from_stock(self, play: Play, ware: Ware) -> None:
        if ware.limited:
            short = f"The shop has {ware.stock:,} of {ware}, not {self.count:,}."
            play.require(
                ware.stock >= self.count,
                short if ware.stock else f"{ware} is out of stock.",
                f"add more with {command('shop restock', {'thing': ware, 'count': 'N'})}",
                code="out-of-stock",
                stock=ware.stock,
            )
            change_stock(play, ware, -min(self.count, ware.stock))

    def _warn_of_a_ware(self, play: Play) -> None:
        for ware in play.campaign.wares.live():
            if fold(ware.name).startswith(fold(self.thing)) and not play.is_secret(ware):
                play.warnings.append(
                    f'"{self.thing}" was bought outside the shop. If you meant {ware}, '
                    f"{command('undo')} takes this back; then give its whole name."
                )
                return


def _require_level(play: Play, who: Character, ware: Ware) -> None:
    """The party may buy what any of its members could."""
    if not ware.level:
        return
    members = [it for it in play.campaign.crew() if not play.is_secret(it)]
    buyers = members if who.id == PARTY else [who]
    has = max((play.rules.value(play.campaign, it, "level") for it in buyers), default=0)
    whose = "nobody in the party is above" if who.id == PARTY else f"{who} is"
    play.require(
        has >= ware.level,
        f"{ware} needs level {ware.level:,}, and {whose} level {has:,}.",
        code="level-too-low",
        needs=ware.level,
        has=has,
    )


class Sell(Decision):
    """Give up a thing for its worth, or for a price.

    With no price it fetches the part of its worth that the house rule sale-share gives. The
    shop's stock stays as it is.
    """

    command = "sell"
    traits = Trait.OPEN_TO_PLAYERS | Trait.EXCHANGE | Trait.BY_HAND
    positional = ("who", "thing")
    example = "Mara Rope --price gold=1"
    alternatives = (("price", "full"),)

    who: Who = Field(description="Who sells: a character, or the party.")
    thing: HoldingRef = Field(description="What is sold.")
    price: Annotated[Amounts, CLAIM] | None = Field(
        None, description="What one fetches. If left out, its worth decides."
    )
    count: Annotated[Positive, CHOICE] = Field(1, description="How many.")
    kind: Key | None = Field(None, description="Its kind, if two things share the name.")
    paid_to: Purse | None = Field(None, description="Who gets the price, such as the party.")
    full: bool = Field(False, description="It fetches all of its worth.")

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        return goods.read_price(resolver, fields)

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        # A worth does not make a proficiency or a contact something to sell.
        free = self.price or thing_changes_hands(campaign, [self.who], self.thing, self.kind)
        return super().claims(campaign, rules) | (set() if free else {"thing"})

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        payee = play.campaign.bearer(self.paid_to or self.who)
        held = effects.find_holding(who, self.thing, self.kind)
        effects.take(play, who, held, self.count)
        if self.price:
            fetched = {key: exact(it * self.count) for key, it in self.price.items()}
        elif worth := worth_of(held):
            fetched = proceeds(play.campaign, play.rules, worth, held.kind, self.count, self.full)
        else:
            raise FigureNeeded(
                "price",
                f"Nobody has said what {held.name} is worth.",
                f"Say what one fetches with {field('price', 'STAT=N')}.",
            )
        for stat in sorted(fetched):
            effects.change_stat(play, payee, stat, fetched[stat])
        what = goods.spell_things(self.count, held.name)
        paid = f", paid to {payee}" if payee is not who else ""
        return f"{who} sells {what} for {spell_worth(play.rules, fetched)}{paid}"
