"""Stats: how one is shown and bounded, and reading the amounts that are typed for it."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from ledger.campaign import Character, Faction
from ledger.campaign.entity import Bearer
from ledger.campaign.settings import StatDefinition
from ledger.engine.coins import purse_of, purses_with, read_in_coin
from ledger.engine.decision import Decision
from ledger.engine.fields import EVERYONE, Key, Keys, Name, Number, read_pairs
from ledger.engine.game import Stat
from ledger.engine.invariants import check_is_stored
from ledger.engine.play import Play
from ledger.engine.resolve import BadField, Resolver, will_not_do
from ledger.engine.traits import Trait
from ledger.errors import BadInput
from ledger.events import StatDefined
from ledger.messages.parts import command, either, field
from ledger.text.amounts import Amount, exact, read_coins
from ledger.text.names import listing, match_word, slug

# They would shadow a sheet's own fields in `why` and in the columns of an export.
_NOT_STATS = {
    "name": "character rename",
    "player": "character player",
    "actions": "grant",
    "actions-left": "grant",
    "days-left": "grant",
}
_COINS = "gp=1,sp=0.1"


def check_is_stat(key: str) -> None:
    if key in _NOT_STATS:
        raise BadInput(
            f"{key} is not a stat.", f"Use {command(_NOT_STATS[key])}.", "not-a-stat", stat=key
        )


def read_amounts(
    resolver: Resolver,
    field: str,
    typed: object,
    values: bool = False,
    owners: Sequence[Bearer] = (),
) -> dict[str, Amount]:
    """STAT=N pairs, each read as its stat is counted: whole, in decimals or in coins. With
    `values` they are what stats are to stand at, and so may be words. Coins add up."""
    try:
        pairs = read_pairs(typed, str)
    except ValueError as error:
        raise BadField(
            field, will_not_do(field, error), either("Write STAT=N.", "Give each stat a number.")
        ) from None
    amounts: dict[str, Amount] = {}
    for key, text in pairs.items():
        check_is_stored(resolver.rules, key)
        try:
            purse = purse_of(resolver.rules, key, owners)
        except BadInput as error:
            raise BadField.of(field, error) from None
        stat = purse or resolver.rules.stat(key)
        if not values and slug(text) in stat.words:
            hint = command("set", {"who": "WHO", "stats": {key: slug(text)}}) + " makes it so."
            raise BadField(field, will_not_do(field, f'for {key}, "{text}" is no amount'), hint)
        try:
            amount = read_in_coin(purse, key, text) if purse else stat.read(text)
        except ValueError as error:
            coins = f"{command('stat define', {'name': key}, coins=_COINS)} gives it coins."
            hint = f"{stat.label} is counted in whole numbers." if stat.whole else coins
            hint = f"Its coins are {stat.coins.told}." if stat.coins else hint
            hint = f"Write {either(f'{key}=')}{stat.words[-1]}, say." if stat.words else hint
            raise BadField(field, will_not_do(field, f"for {key}, {error}"), hint) from None
        amounts[stat.key] = exact(amounts.get(stat.key, 0) + amount)
    return amounts


def named_owners(resolver: Resolver, subjects: str | Sequence[str]) -> list[Character | Faction]:
    ids = [subjects] if isinstance(subjects, str) else subjects
    return [*resolver.then.crew()] if EVERYONE in ids else [*map(resolver.then.bearer, ids)]


class WithStats(Decision):
    """For a decision with a field `stats` of type `Amounts`."""

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        fields = super().resolved(fields, resolver)
        if "stats" not in fields:
            return fields
        owners = named_owners(resolver, fields.get("who") or ())
        stats = read_amounts(resolver, "stats", fields["stats"], not cls.has(Trait.ADDS), owners)
        return {**fields, "stats": stats}


class DefineStat(Decision):
    """Say how a stat is shown and bounded, who may see it, and what players may do with it.

    What is left out stays as it was. The definition itself is public.
    """

    command = "stat define"
    traits = Trait.BOOKKEEPING
    positional = ("name",)
    example = "gold --label Purse --least 0 --coins gp=1,sp=0.1,cp=0.01"

    name: Key = Field(description="The stat.")
    label: Name | None = Field(None, description="What a sheet calls it.")
    group: Name | None = Field(None, description="The heading that it stands under.")
    least: Number | None = Field(None, description="Going below this takes an override.")
    most: Number | None = Field(None, description="Going above this takes an override.")
    coins: Annotated[Name, AfterValidator(lambda it: str(read_coins(it)))] | None = Field(
        None,
        description="Its coins, each with an equals sign and its worth"
        + either(", such as gp=1,sp=0.1,cp=0.01.", ", with commas between them."),
    )
    visible: Literal["all", "owner", "gm"] | None = Field(
        None, description="Who sees it, and the entries that move it, besides the GM."
    )
    changes_hands: Literal["yes", "no"] | None = Field(
        None, description="Whether players may hand it over without asking. Money they may."
    )
    rating: Literal["yes", "no"] | None = Field(
        None, description="Whether players may pick it as the rating of a roll."
    )
    reset: Keys = Field((), description="Settings to take back, such as its coins.")

    def decide(self, play: Play) -> str:
        check_is_stat(self.name)
        for purse in purses_with(play.rules, self.name):
            play.warnings.append(
                f"{self.name} is now a stat of its own, and no longer stands for that coin of "
                f"{purse.label}. {command('void', {'entry': play.entry})} takes this back."
            )
        said = {name: it for name, it in self.given().items() if name in StatDefinition._fields}
        labels = {it.replace("_", "-"): it for it in StatDefinition._fields}
        reset = [labels[match_word(it, list(labels), "setting")] for it in self.reset]
        if both := [it for it in reset if it in said]:
            raise BadInput(
                f"{field(both[0])} is both given and reset.",
                "Leave one out.",
                "exclusive-fields",
                field="reset",
            )
        before = StatDefinition(*play.settings.defined.get(self.name, ()))
        flags = {it: said[it] == "yes" for it in ("changes_hands", "rating") if it in said}
        definition = before._replace(**(said | flags | dict.fromkeys(reset)))
        play.emit(StatDefined(stat=self.name, definition=definition.stored()))
        stat = play.rules.stat(self.name).defined_as(definition)
        self._check(play, stat)
        self._warn_of_strays(play, stat)
        if self.coins:
            said["coins"] = read_coins(self.coins).told
        said |= dict.fromkeys(reset, "reset")
        terms = [f"{name.replace('_', ' ')} {value}" for name, value in said.items()]
        return f"Stat defined: {self.name}" + f" ({', '.join(terms)})" * bool(terms)

    def _check(self, play: Play, stat: Stat) -> None:
        if stat.least is not None and stat.most is not None and stat.least > stat.most:
            raise BadInput(
                f"Its least of {stat.least} is above its most of {stat.most}.",
                "Change one.",
                "bounds-crossed",
                field="least",
                least=stat.least,
                most=stat.most,
            )
        if stat.whole and stat.coins and any(it.worth % 1 for it in stat.coins.coins):
            raise BadInput(
                f"This game counts {stat.label} in whole numbers.",
                "Give its smallest coin a worth of 1, or define another stat.",
                "whole-numbers",
                field="coins",
            )
        game = play.rules.built_in
        own = next((it for it in (*game.stats, *game.known_stats) if it.key == self.name), None)
        floor = own.least if own and not own.debt else None
        if floor is not None and self.least is not None and self.least < floor:
            raise BadInput(
                f"This game's rules need {stat.label} to be {floor} or more.",
                f"Give a least of {floor} or more, or define another stat.",
                "below-floor",
                field="least",
                floor=floor,
            )

    def _warn_of_strays(self, play: Play, stat: Stat) -> None:
        def is_outside(amount: Amount) -> bool:
            below = self.least is not None and amount < self.least
            return below or (self.most is not None and amount > self.most)

        strays = [
            f"{it} has {stat.spell(it.amount(stat.key))}"
            for it in play.campaign.roster()
            if stat.key in it.stats and not it.retired and is_outside(it.amount(stat.key))
        ]
        if strays:
            play.warnings.append(f"Already past that bound, and left so: {listing(strays)}.")
