"""Handing things and amounts one way: to one, to each, or in shares."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainSerializer

from ledger.campaign import Campaign
from ledger.decisions import goods
from ledger.decisions.changing_hands import stat_changes_hands, thing_changes_hands
from ledger.decisions.goods import Owner
from ledger.decisions.stats import named_owners
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import EVERYONE, Key, Name, Offers, Positive, split_list
from ledger.engine.figures import CHOICE
from ledger.engine.game import Stat
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.engine.resolve import BadField, OrFaction, Resolver
from ledger.engine.traits import Trait
from ledger.errors import BadInput, Refused
from ledger.messages.parts import command, either, field
from ledger.text.amounts import Amount, exact

# One id is stored bare, as it was before a side could be a list.
Side = Annotated[
    tuple[str, ...],
    OrFaction("character"),
    BeforeValidator(split_list),
    PlainSerializer(lambda ids: ids[0] if len(ids) == 1 else list(ids)),
]
_SIDE = "characters, factions or the party."


def _is_many(side: Sequence[str]) -> bool:
    return len(side) > 1 or EVERYONE in side


def _amount_in(pair: str) -> Amount:
    return exact(pair.rpartition("=")[2])


def even_share(stat: Stat, whole: Amount, ways: int) -> Amount:
    """In whole units, or the smallest coin."""
    unit = stat.coins.smallest if stat.coins else 1
    return exact(whole // (unit * ways) * unit)


class Transfer(Decision):
    """Move an amount of a stat, or a thing, from one sheet to another.

    With several on one side, that much goes to each, or comes from each.
    """

    command = "transfer"
    traits = Trait.OPEN_TO_PLAYERS | Trait.EXCHANGE | Trait.BY_HAND | Trait.SCHEDULABLE
    positional = ("from_", "to", "thing")
    example = "Mara Odo credits=200"
    internal = ("stat",)
    actor_field = "from_"

    from_: Side = Field(description=f"Who gives: {_SIDE}")
    to: Side = Field(description="Who receives, likewise.")
    thing: Annotated[Name, Offers("goods", "from_")] = Field(
        description=f"{either('STAT=N', 'An amount')}, or the name of a thing."
    )
    count: Annotated[Positive, CHOICE] = Field(1, description="How many of the thing.")
    stat: Key | None = None

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        if "from_" not in fields or "thing" not in fields:
            return fields
        givers, typed = named_owners(resolver, fields["from_"]), str(fields["thing"])
        if "=" not in typed or goods.holds(givers, typed):
            return {**fields, "thing": goods.read_thing("thing", typed, givers), "stat": None}
        stat, amount = goods.read_sum(resolver, "thing", typed, givers)
        return {**fields, "thing": f"{stat}={amount}", "stat": stat}

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        if self.stat is None:
            free = thing_changes_hands(campaign, self.from_, self.thing)
        else:
            free = stat_changes_hands(campaign, rules, self.stat)
        return super().claims(campaign, rules) | (set() if free else {"thing"})

    def decide(self, play: Play) -> str:
        givers, takers = self._sides(play)
        if self.stat is None:
            what = self._move_things(play, givers, takers)
        else:
            amount = _amount_in(self.thing)
            if self.count != 1:
                play.warnings.append(
                    f"{field('count')} is for things, and is ignored with an amount."
                )
            for giver in givers:
                goods.require_funds(play, giver, self.stat, exact(amount * len(takers)))
                effects.change_stat(play, giver, self.stat, -amount * len(takers))
            for taker in takers:
                effects.change_stat(play, taker, self.stat, amount * len(givers))
            what = goods.spell_sum(play, self.stat, amount)
        if _is_many(self.from_):
            return f"{takers[0]} gets {what} each from {_named(play, self.from_, givers)}"
        if _is_many(self.to):
            return f"{givers[0]} hands {what} each to {_named(play, self.to, takers)}"
        return f"{givers[0]} hands {takers[0]} {what}"

    def _sides(self, play: Play) -> tuple[Sequence[Owner], Sequence[Owner]]:
        if _is_many(self.from_) and _is_many(self.to):
            raise BadInput(
                "Only one side of a transfer can be several.",
                "Transfer to the party first, and on from there.",
                "several-on-both-sides",
                field="to",
            )
        givers, takers = goods.sharers(play, self.from_), goods.sharers(play, self.to)
        one, many = (takers[0], givers) if _is_many(self.from_) else (givers[0], takers)
        if not (others := [it for it in many if it is not one]):
            if EVERYONE in self.from_ + self.to:
                raise Refused(
                    f"There is nobody in “all” but {one}.",
                    "Name the others.",
                    "nobody-else",
                    field="to",
                )
            raise BadInput(
                f"{one} is both giver and receiver.",
                "Name two characters.",
                "same-side",
                field="to",
            )
        return (others, [one]) if _is_many(self.from_) else ([one], others)

    def _move_things(self, play: Play, givers: Sequence[Owner], takers: Sequence[Owner]) -> str:
        found = [(it, effects.find_holding(it, self.thing)) for it in map(goods.holder, givers)]
        for _, held in found:
            play.draw_on(held)
        for giver, held in found:
            effects.take(play, giver, held, self.count * len(takers))
            for taker in takers:
                goods.receive(play, goods.holder(taker), held, self.count)
        return goods.spell_things(self.count, found[0][1].name)


def _named(play: Play, side: Sequence[str], owners: Sequence[Owner]) -> str:
    return play.named_crew(side if EVERYONE in side else [it.id for it in owners])


class Split(Decision):
    """Share out an amount evenly, in whole units or the smallest coin.

    What is left over stays with the giver, who also keeps a share if they are among the takers.
    """

    command = "split"
    traits = Trait.OPEN_TO_PLAYERS | Trait.EXCHANGE | Trait.BY_HAND | Trait.SCHEDULABLE
    positional = ("from_", "to", "amount")
    example = "party all gold=100"
    actor_field = "from_"

    from_: Annotated[str, OrFaction("character")] = Field(
        description="Who pays: a character, a faction or the party."
    )
    to: Side = Field(description=f"Who has a share: {_SIDE}")
    amount: Annotated[Name, Offers("sum", "from_")] = Field(
        description=f"The whole that is shared{either(', as STAT=N')}."
    )

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        if "from_" not in fields or "amount" not in fields:
            return fields
        giver = named_owners(resolver, fields["from_"])
        if "to" in fields and split_list(fields["to"]) == [giver[0].id]:
            raise BadField("to", f"{giver[0].name} is both giver and receiver.", "Name others.")
        stat, amount = goods.read_sum(resolver, "amount", str(fields["amount"]), giver)
        return {**fields, "amount": f"{stat}={amount}"}

    @property
    def whole(self) -> tuple[str, Amount]:
        """The stat that is shared, and how much of it."""
        return self.amount.rpartition("=")[0], _amount_in(self.amount)

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        free = stat_changes_hands(campaign, rules, self.whole[0])
        return super().claims(campaign, rules) | (set() if free else {"amount"})

    def decide(self, play: Play) -> str:
        giver, takers = play.campaign.bearer(self.from_), goods.sharers(play, self.to)
        key, whole = self.whole
        stat = play.rules.stat(key)
        share = even_share(stat, whole, len(takers))
        said = goods.spell_sum(play, stat.key, whole)
        if not share:
            unit = stat.coins.smallest if stat.coins else 1
            raise Refused(
                f"{said} is too little to split {len(takers):,} ways.",
                f"A share is at least {stat.spell(unit)}. {command('transfer')} takes any amount.",
                "share-too-small",
                amount=whole,
                ways=len(takers),
            )
        others = [it for it in takers if it is not giver]
        if stat.least is not None and giver.amount(stat.key) - whole < stat.least:
            # The least alone would only guard what leaves the giver, and not the whole.
            has = goods.spell_sum(play, stat.key, giver.amount(stat.key))
            play.require(
                False,
                f"{giver} has {has}, not {stat.spell(whole)}.",
                code="too-little",
                stat=stat.key,
                has=giver.amount(stat.key),
                takes=whole,
            )
        goods.require_funds(play, giver, stat.key, whole)
        effects.change_stat(play, giver, stat.key, -share * len(others))
        for taker in others:
            effects.change_stat(play, taker, stat.key, share)
        left = exact(whole - share * len(takers))
        rest = f", and {stat.spell(left)} left over" if left else ""
        among = play.named_crew(self.to)
        return f"{giver} splits {said} among {among}: {stat.spell(share)} each{rest}"
