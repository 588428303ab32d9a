"""Stats: how one is shown and bounded, and reading the amounts that are typed for it."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from ledger.campaign.settings import StatDefinition
from ledger.errors import BadInput
from ledger.events import StatDefined
from ledger.rules.decision import Decision
from ledger.rules.fields import Key, Name, Number, read_pairs
from ledger.rules.play import Play
from ledger.rules.resolve import BadField, Resolver
from ledger.text.amounts import Amount, read_coins


def read_amounts(resolver: Resolver, field: str, typed: object) -> dict[str, Amount]:
    """STAT=N pairs, each read as its stat is counted: whole, in decimals or in coins."""
    try:
        pairs = read_pairs(typed, str)
    except ValueError as error:
        raise BadField(field, f"Bad {field}: {error}.", "Write STAT=N.") from None
    amounts = {}
    for key, text in pairs.items():
        stat = resolver.rules.stat(key)
        try:
            amounts[key] = stat.read(text)
        except ValueError as error:
            coins = f"`downtime stat define {key} --coins gp=1,sp=0.1` gives it coins."
            hint = f"{stat.label} is counted in whole numbers." if stat.whole else coins
            raise BadField(field, f"Bad {field}: for {key}, {error}.", hint) from None
    return amounts


class WithStats(Decision):
    """For a decision with a field `stats` of type `Amounts`."""

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: Resolver) -> dict[str, Any]:
        fields = super().resolved(fields, resolver)
        if "stats" not in fields:
            return fields
        return {**fields, "stats": read_amounts(resolver, "stats", fields["stats"])}


class DefineStat(Decision):
    """Say how a stat is shown and bounded, and who may see it.

    What is left out stays as it was. The definition itself is public.
    """

    command = "stat define"
    positional = ("name",)
    example = "gold --label Purse --least 0 --coins gp=1,sp=0.1,cp=0.01"

    name: Key = Field(description="The stat.")
    label: Name | None = Field(None, description="What a sheet calls it.")
    group: Name | None = Field(None, description="The heading that it stands under.")
    least: Number | None = Field(None, description="Going below this takes an override.")
    most: Number | None = Field(None, description="Going above this takes an override.")
    coins: Annotated[Name, AfterValidator(lambda it: str(read_coins(it)))] | None = Field(
        None, description="Its coins and their worth, such as gp=1,sp=0.1,cp=0.01."
    )
    visible: Literal["all", "owner", "gm"] | None = Field(
        None, description="Who sees it, and the entries that move it, besides the GM."
    )

    def decide(self, play: Play) -> str:
        said = {name: it for name, it in self.given().items() if name != "name"}
        before = StatDefinition(*play.settings.defined.get(self.name, ()))
        play.emit(StatDefined(stat=self.name, definition=list(before._replace(**said))))
        stat = play.rules.stat(self.name).defined_as(before._replace(**said))
        if stat.least is not None and stat.most is not None and stat.least > stat.most:
            raise BadInput(
                f"Its least of {stat.least} is above its most of {stat.most}.", "Change one."
            )
        if stat.whole and stat.coins and any(it.worth % 1 for it in stat.coins.coins):
            raise BadInput(
                f"This game counts {stat.label} in whole numbers.",
                "Give its smallest coin a worth of 1, or define another stat.",
            )
        terms = ", ".join(f"{name} {it}" for name, it in said.items())
        return f"Stat defined: {self.name}" + f" ({terms})" * bool(terms)
