"""Selling, shopping and Special Qualities."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ledger import limits
from ledger.campaign import Campaign, Character, Holding
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Count, HoldingRef, Name, Positive, Ref, Who
from ledger.engine.figures import CHOICE, CLAIM, ONLY_NAMED
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.engine.resolve import Resolver
from ledger.errors import BadInput, Refused
from ledger.games.repaircrew import house_rules, staff
from ledger.games.repaircrew.attempts import AgainstDifficulty
from ledger.games.repaircrew.period import require_downtime, require_extended
from ledger.messages.parts import command
from ledger.text.names import NoMatch, fold, match

QUALITY = "quality"
# A plain item may be any of the three, as `give` and `do buy` need no --kind.
_FITTABLE = ("item", "weapon", "armor", "vehicle")
_OWNER = "The character, or the party."


def _things(count: int, name: str) -> str:
    return name if count == 1 else f"{name} ×{count:,}"


def find_gear(play: Play, owner: Character, name: str) -> Holding:
    held = effects.find_holding(owner, name)
    play.draw_on(held)
    if held.kind in (staff.KIND, "edge"):
        raise Refused(
            f"{held.name} is not equipment.",
            f"See {command('sheet', {'who': owner})}.",
            code="not-equipment",
            who=owner.id,
            name=held.name,
        )
    return held


class SellGear(Decision):
    """Sell something for 20% of its value, if there is a buyer."""

    command = "do sell"
    positional = ("who", "item")
    example = "Kessa Vibroblade --value 250"

    who: Who = Field(description=_OWNER)
    item: HoldingRef = Field(description="What is sold.")
    value: Annotated[Count, CLAIM] = Field(description="The full value of one, in credits.")
    count: Annotated[Positive, CHOICE] = Field(1, description="How many.")
    buyer: Name | None = Field(None, description="Who buys it.")

    def decide(self, play: Play) -> str:
        who, worth = play.campaign.character(self.who), self.value * self.count
        require_downtime(play, "Selling")
        held = find_gear(play, who, self.item)
        effects.take(play, who, held, self.count)
        percent = house_rules.SALE_PERCENT.number(play.campaign)
        effects.change_stat(play, who, "credits", worth * percent // 100)
        buyer = f" to {self.buyer}" if self.buyer else ""
        sold = _things(self.count, held.name)
        return f"{who} sells {sold}{buyer}, for {percent}% of {worth:,} credits"


class BuyGear(Decision):
    """Buy equipment, a vehicle or a Special Quality."""

    command = "do buy"
    positional = ("who", "item")
    example = 'Kessa "Stun setting" --price 300 --kind quality'

    who: Who = Field(description=_OWNER)
    item: Name = Field(description="What is bought.")
    price: Annotated[Count, CLAIM] = Field(description="The price of one, in credits.")
    kind: Literal["item", "weapon", "armor", "vehicle", "quality"] | None = Field(
        None, description="What sort of thing it is."
    )
    count: Annotated[Positive, CHOICE] = Field(1, description="How many.")
    imported: Annotated[bool, CHOICE] = Field(
        False, description="From beyond the region: Extended Downtime only."
    )
    payer: Who | None = Field(None, description="Who pays, if someone else or the party.")

    def decide(self, play: Play) -> str:
        who, bought = play.campaign.character(self.who), _things(self.count, self.item)
        require_downtime(play, "Shopping")
        if self.imported:
            require_extended(play, "Shopping beyond the region")
        payer = play.campaign.character(self.payer or self.who)
        effects.pay(play, payer, "credits", self.price * self.count, bought)
        held = who.holding(self.item, self.kind)
        kind = held.kind if held else self.kind or "item"
        effects.give(play, who, self.item, kind, self.count)
        return f"{who} buys {bought}" + " from beyond the region" * self.imported


class Fittings(NamedTuple):
    """An item's Special Qualities. They are stored by field name, as the holding's `data`."""

    # The item's name without them.
    base: str
    qualities: list[str]

    @classmethod
    def of(cls, item: Holding) -> "Fittings":
        return cls(item.data.get("base", item.name), list(item.data.get("qualities", ())))


def fitted(item: Holding) -> list[str]:
    return Fittings.of(item).qualities


def refit(play: Play, owner: Character, item: Holding, qualities: list[str]) -> None:
    """The qualities go into its name, which keeps it apart from plain ones of its sort."""
    base = Fittings.of(item).base
    name = " + ".join([base, *qualities])
    if len(name) > limits.NAME_LENGTH:
        raise BadInput(
            f"Its name and qualities would pass the limit of {limits.NAME_LENGTH} characters.",
            "Use shorter names.",
            code="name-too-long",
            most=limits.NAME_LENGTH,
        )
    data = Fittings(base, qualities)._asdict() if qualities else None
    effects.take(play, owner, item)
    effects.give(play, owner, name, item.kind, note=item.note, data=data)


class Install(Decision):
    """Install a Special Quality that has been bought.

    A Rest is enough for a weapon or armor. A vehicle takes a period.
    """

    command = "do install"
    positional = ("who", "quality")
    example = "Kessa Stun --on Carbine"

    who: Who = Field(description="Who has the quality: a character, or the party.")
    quality: HoldingRef = Field(description="The Special Quality.")
    owner: Annotated[Who, ONLY_NAMED] | None = Field(
        None, description="Who has the item, if someone else or the party."
    )
    on: Annotated[Name, Ref("holding", instead="owner")] = Field(
        description="The weapon, armor or vehicle."
    )
    vehicle: Annotated[bool, CHOICE] = Field(
        False, description="It is a vehicle, though the sheet does not say so."
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        claims, who = super().claims(campaign, rules), campaign.characters.get(self.who)
        owner = campaign.characters.get(self.owner or self.who)
        quality, item = who and who.holding(self.quality), owner and owner.holding(self.on)
        if not quality or quality.kind != QUALITY:
            claims.add("quality")
        if not item or item.kind not in _FITTABLE:
            claims.add("on")
        return claims

    def decide(self, play: Play) -> str:
        who, owner = (play.campaign.character(it) for it in (self.who, self.owner or self.who))
        quality, item = find_gear(play, who, self.quality), find_gear(play, owner, self.on)
        if item.kind == QUALITY or item is quality:
            raise BadInput(
                f"Nothing can be installed on {item.name}.",
                "Name a weapon, armor or a vehicle.",
                code="cannot-be-fitted",
                field="on",
                name=item.name,
            )
        if self.vehicle or item.kind == "vehicle":
            require_downtime(play, "Work on a vehicle's Special Qualities")
        if quality.kind != QUALITY:
            play.warnings.append(
                f"{quality.name} is on the sheet as {quality.kind}, not as a Special Quality, and "
                f"is now part of {item.name}. If that is a slip, use "
                f"{command('void', {'entry': play.entry})}."
            )
        if item.kind not in _FITTABLE:
            play.warnings.append(
                f"{item.name} is on the sheet as {item.kind}, not as a weapon, armor or a vehicle."
            )
        effects.take(play, who, quality)
        refit(play, owner, item, [*fitted(item), quality.name])
        return f"{who} installs {quality.name} on {item.name}"


class RemoveQuality(AgainstDifficulty):
    """Try to remove a Special Quality, in Extended Downtime."""

    command = "do remove-quality"
    positional = ("who", "quality")
    example = "Kessa Stun --from Carbine --result success"

    quality: Name = Field(description="One that was installed, or that the item came with.")
    owner: Annotated[Who, ONLY_NAMED] | None = Field(
        None, description="Who has the item, if someone else or the party."
    )
    from_: Annotated[Name, Ref("holding", instead="owner")] = Field(
        description="The weapon, armor or vehicle."
    )
    salvage: Annotated[bool, CLAIM] = Field(
        False, description="The quality survives, to be installed again."
    )

    @classmethod
    def suggestions(cls, campaign: Campaign, who: Character) -> list[dict[str, str]]:
        return [
            {"quality": quality, "from_": item.name}
            | ({} if owner is who else {"owner": owner.name})
            for owner in (who, campaign.party)
            for item in owner.held()
            for quality in fitted(item)
        ]

    @classmethod
    def resolved(cls, fields: dict[str, object], resolver: Resolver) -> dict[str, object]:
        fields = super().resolved(fields, resolver)
        owner = resolver.then.characters.get(str(fields.get("owner") or fields.get("who", "")))
        item = owner.holding(str(fields.get("from_", ""))) if owner else None
        names = {fold(it): it for it in (fitted(item) if item else ())}.values()
        try:
            quality = match(str(fields.get("quality", "")), ((it, it) for it in names), QUALITY)
        except NoMatch:
            return fields
        return {**fields, "quality": quality}

    def decide(self, play: Play) -> str:
        owner = play.campaign.character(self.owner or self.who)
        require_extended(play, "Removing a Special Quality")
        item, checker = find_gear(play, owner, self.from_), self.checker(play)
        roll, qualities = self.attempt(play, checker), fitted(item)
        if self.quality not in qualities:
            play.note(f"{self.quality} was not installed here, so it must have come with the item.")
        elif roll.band == "success":
            qualities.remove(self.quality)
            refit(play, owner, item, qualities)
        if roll.band == "success" and self.salvage:
            effects.give(play, owner, self.quality, QUALITY)
        return f"{checker.name} tries to remove {self.quality} from {item.name}: {roll.label}"
