"""Setting up a business, and managing it."""

from functools import partial
from typing import Annotated

from pydantic import Field

from ledger.campaign import Character, Holding
from ledger.engine import effects
from ledger.engine.fields import Count, Name, Rating, Ref, Who
from ledger.engine.figures import GMS, FromSheet
from ledger.engine.play import Play
from ledger.engine.worth import without_worth
from ledger.events.base import Record
from ledger.games.metronis.activity import SKILL_HELP, Job, Tested
from ledger.games.metronis.clock import PHASE, cycle_end_after, today
from ledger.games.metronis.figures import (
    ANY,
    Span,
    cycles,
    earn,
    exactly,
    pick,
    usual_td,
    usually,
)
from ledger.games.metronis.memory import MANAGED
from ledger.games.metronis.personal import Personal, Pursuit
from ledger.games.metronis.terms import BusinessTerms, Checked
from ledger.messages.parts import command
from ledger.text.names import fold

BUSINESS = Pursuit(Span(5_000, 50_000), cycles(2, 4), "commerce", Span(6, 10))
INCOME_A_CYCLE = Span(100, 1_000)


class StartBusiness(Personal):
    """Set up a business: 5,000–50,000 credits, two to four cycles, Commerce at TD 6–10.

    It then pays its income, and costs its expenses, as each cycle ends.
    """

    command = "do start-business"
    positional = ("who", "name")
    example = 'Bex "Noodle stall" --cost 8000 --income 400 --expenses 50'

    name: Name = Field(description="The business's name.")
    income: Annotated[Count, GMS] | None = Field(
        None, description="What it pays each cycle: 100 to 1,000."
    )
    expenses: Annotated[Count, GMS] = Field(0, description="What it costs each cycle.")
    skill: Annotated[Rating, FromSheet(("commerce",), "commerce")] | None = Field(
        None, description=SKILL_HELP
    )

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        owned = who.holding(self.name, "business")
        play.require(
            not owned,
            f"{who} already runs {self.name}.",
            tells_of=[owned],
            code="already-runs-business",
            who=who.id,
            name=self.name,
        )
        income = pick(play, "income", self.income, INCOME_A_CYCLE)
        terms = partial(
            BusinessTerms, income=income, td=self.td or usual_td(play.campaign, BUSINESS.td)
        )
        outcome = self.pursue(play, f"Setting up {self.name}", BUSINESS, terms)
        return f"{who} sets up {self.name}: {outcome}"

    def succeed(self, play: Play, job: Job) -> None:
        opened = Books(
            income=job.terms(BusinessTerms).income,
            expenses=self.expenses,
            td=job.terms(BusinessTerms).td or self.td,
            since=today(play.campaign, job.who),
        )
        effects.give(play, job.who, self.name, "business", data=opened.model_dump())


class Books(Record):
    """What a business keeps with it. One that was put on a sheet by `give` has the defaults."""

    income: int = 0
    expenses: int = 0
    # The TD that the GM gave for setting it up, and so for managing it.
    td: int | None = None
    # The day on which it opened.
    since: int = 0


def books(business: Holding) -> Books:
    return Books.model_validate(without_worth(business.data))


def managed(who: Character, business: Holding) -> dict[str, bool]:
    """For each cycle in which it was managed, by its last day: whether that went well."""
    return MANAGED[fold(business.name)].of(who) or {}


class ManageBusiness(Tested):
    """Give a day to a business, once a cycle, on a Commerce check at its set-up TD.

    Success adds the profit that the GM gives. After a failure it pays as if unmanaged.
    """

    command = "do manage-business"
    positional = ("who", "business")
    example = "Bex Noodle --profit 300"

    who: Who = Field(description="The owner.")
    business: Annotated[Name, Ref("holding", only="business")] = Field(description="The business.")
    profit: Annotated[Count, GMS] | None = Field(
        None, description="The credits that a success adds."
    )
    skill: Annotated[Rating, FromSheet(("commerce",), "commerce")] | None = Field(
        None, description=SKILL_HELP
    )

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        business = effects.find_holding(who, self.business, "business")
        play.draw_on(business)
        cycle = cycle_end_after(play.campaign, today(play.campaign, who))
        record = {
            day: it for day, it in managed(who, business).items() if int(day) > play.settings.day
        }
        play.require(
            str(cycle) not in record,
            f"{who} has already managed {business.name} in the cycle to day {cycle:,}.",
            code="already-managed",
            who=who.id,
            name=business.name,
            day=cycle,
        )
        assert BUSINESS.td is not None
        test = self.test(play, who, "commerce", exactly(books(business).td or BUSINESS.td.low))
        job = self.book(play, who, f"Managing {business.name}", ANY, usually(PHASE))
        roll = play.roll(test, who)
        # Recorded before the day passes, as the cycle may end with it.
        record[str(cycle)] = roll.band == "success"
        effects.remember(play, who, MANAGED[fold(business.name)], record)
        self.carry_out(play, job, Checked(passed=record[str(cycle)]))
        if not job.passed:
            play.note(f"For the cycle to day {cycle:,} it pays only as if unmanaged.")
        elif self.profit is None:
            play.warnings.append(
                "Enter the profit with "
                f"{command('amend', {'entry': play.entry, 'fields': {'profit': 'N'}})}."
            )
        return f"{who} manages {business.name}: {roll.label}"

    def finish(self, play: Play, job: Job) -> None:
        if job.passed:
            earn(play, job.who, self.profit or 0, job.reason)
