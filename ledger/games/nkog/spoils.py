"""Coming home: XP for goals, shares of the loot, and wealth."""

from typing import Annotated

from pydantic import Field

from ledger.campaign import PARTY
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import EVERYONE, Count, Crew, Name, Phrase, Positive, Ref, Text, Who
from ledger.engine.figures import CLAIM, GMS
from ledger.engine.play import Play
from ledger.errors import BadInput, Refused
from ledger.games.nkog import house_rules
from ledger.games.nkog.sheet import GOAL
from ledger.messages.parts import command, either, field
from ledger.text.names import counted, listing


class Goals(Decision):
    """Gain XP for the goals met on the last adventure.

    House rules say how much for each.
    """

    command = "do goals"
    positional = ("who",)
    example = "Wick --once 1 --repeated 1"
    gm_only = True

    who: Crew = Field(description="Who met them.")
    once: Count | None = Field(None, description="Goals met once.")
    repeated: Count | None = Field(None, description="Goals met more than once.")

    def decide(self, play: Play) -> str:
        if self.once is None and self.repeated is None:
            raise BadInput(
                "How many goals were met?",
                f"Give {field('once', 'N')}, {field('repeated', 'N')}, or both.",
                code="goals-needed",
            )
        if PARTY in self.who:
            raise Refused(
                "XP goes to characters, even for the party's goal.",
                f"Name them, or {either('`all`', 'pick everyone')}.",
                code="not-for-the-party",
                field="who",
            )
        once, repeated = self.once or 0, self.repeated or 0
        xp = once * house_rules.GOAL_XP.number(play.campaign)
        xp += repeated * house_rules.REPEATED_GOAL_XP.number(play.campaign)
        for who in play.crew(self.who):
            effects.change_stat(play, who, "xp", xp)
        met = [f"{counted(once, 'goal')} met once"] if once or not repeated else []
        met += [f"{counted(repeated, 'goal')} met repeatedly"] if repeated else []
        return f"{xp:,} XP for {play.named_crew(self.who)}: {listing(met)}"


class SetGoal(Decision):
    """Put a goal on a sheet, or change one. Taking it off the sheet drops it."""

    command = "do set-goal"
    positional = ("who", "goal")
    example = 'Wick "Win back the mill" --replaces Avenge'

    who: Who = Field(description="The character, or the party.")
    goal: Phrase = Field(description="The goal.")
    replaces: Annotated[Name, Ref("holding", only=GOAL)] | None = Field(
        None, description="The goal that it takes the place of."
    )
    agreed: Annotated[bool, CLAIM] = Field(
        False, description="Everyone agrees to change the party's goal."
    )

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        if self.replaces:
            play.require(
                who.id != PARTY or self.agreed,
                "The party's goal changes only if everyone agrees.",
                f"say that they do with {field('agreed')}",
                code="agreement-needed",
            )
            old = effects.find_holding(who, self.replaces, GOAL)
            effects.take(play, who, old, old.quantity)
        if who.holding(self.goal, GOAL):
            raise BadInput(
                f"{who} already has that goal.",
                f"See {command('sheet', {'who': who})}.",
                code="already-has-goal",
                who=who.id,
                goal=self.goal,
            )
        effects.give(play, who, self.goal, GOAL)
        return f"A new goal for {'the party' if who.id == PARTY else who}: {self.goal}"


class Loot(Decision):
    """Sell the loot, and share the coin equally. What is left over goes to the party's purse."""

    command = "do loot"
    example = '--worth 14 --complication "The idol was a fake"'
    gm_only = True

    worth: Count = Field(description="What it sells for, in coin.")
    among: Crew = Field((EVERYONE,), description="Who has a share.")
    complication: Text | None = Field(None, description="What the sale stirs up: a new thread.")

    def decide(self, play: Play) -> str:
        crew = play.sharers(self.among)
        share, left = divmod(self.worth, len(crew))
        for who in crew:
            effects.change_stat(play, who, "coin", share)
        effects.change_stat(play, play.campaign.party, "coin", left)
        if self.complication:
            effects.open_thread(play, self.complication, kind="complication")
        rest = f", and {left} to the party's purse" if left else ""
        return f"The loot sells for {self.worth:,} coin: {share:,} each{rest}"


class Invest(Decision):
    """Turn coin into wealth, at the GM's price. Temporary coin cannot be invested."""

    command = "do invest"
    positional = ("who",)
    example = "Wick --price 4"

    who: Who = Field(description="The character.")
    price: Annotated[Count, CLAIM] = Field(description="The coin that it costs in all.")
    wealth: Annotated[Positive, CLAIM] = Field(1, description="The wealth that it adds.")
    complication: Annotated[Text, GMS] | None = Field(
        None, description="What the deal stirs up: a new thread."
    )

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        effects.pay(play, who, "coin", self.price, "The investment")
        effects.change_stat(play, who, "wealth", self.wealth)
        if self.complication:
            effects.open_thread(play, self.complication, who, "complication")
        if who.id == PARTY:
            play.note("Only a character's own wealth brings temporary coin.")
        elif play.settings.in_period:
            play.note("It brings temporary coin from the next downtime on.")
        return f"{who} invests {self.price:,} coin"
