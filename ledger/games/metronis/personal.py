"""Research, contacts, businesses and creative work."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ledger.campaign import Character, Holding
from ledger.errors import BadInput
from ledger.events.base import Record
from ledger.games.metronis import standing
from ledger.games.metronis.activity import Job, Tested
from ledger.games.metronis.clock import PHASE, cycle_days, cycle_end_after, today
from ledger.games.metronis.figures import ANY, Bounds, cycles, earn, exactly, pick, usually
from ledger.games.metronis.memory import MANAGED
from ledger.games.metronis.terms import Checked, Founding
from ledger.rules import effects
from ledger.rules.fields import Count, FactionRef, Name, Ref, Text, Who
from ledger.rules.play import Play
from ledger.text.names import fold


class Pursuit(NamedTuple):
    cost: Bounds
    time: Bounds
    # The skill, unless another is named.
    skill: str
    td: Bounds | None


# Library research takes from a day to a cycle, however long that is.
LIBRARY = Pursuit(Bounds(100, 1_000), Bounds(PHASE), "investigation", Bounds(4, 10))
FIELDWORK = Pursuit(ANY, cycles(1, 2), "investigation", Bounds(4, 10))
CONTACT = Pursuit(Bounds(500, 2_000), cycles(1, 1), "persuasion", Bounds(6, 8))
BUSINESS = Pursuit(Bounds(5_000, 50_000), cycles(2, 4), "commerce", Bounds(6, 10))
CREATIVE = Pursuit(ANY, Bounds(PHASE), "performance", None)
INCOME_A_CYCLE = Bounds(100, 1_000)


class Personal(Tested):
    """A failed check still costs its time and money."""

    who: Who = Field(description="The character.")

    def pursue(
        self, play: Play, title: str, pursuit: Pursuit, terms: Callable[..., Checked] = Checked
    ) -> str:
        who = play.campaign.character(self.who)
        test = self.test(play, who, pursuit.skill, pursuit.td)
        job = self.book(play, who, title, pursuit.cost, pursuit.time)
        return self.attempt(play, job, test, terms)

    def finish(self, play: Play, job: Job) -> None:
        if job.passed:
            self.succeed(play, job)
        elif job.project:
            play.note(f"{job.project} comes to nothing.")

    def succeed(self, play: Play, job: Job) -> None:
        raise NotImplementedError


class Inquiry(Personal):
    gm_fields = (*Tested.gm_fields, "finding")

    positional = ("who", "topic")

    topic: Name = Field(description="What is looked into.")
    finding: Text | None = Field(None, description="What a success turns up.")

    def succeed(self, play: Play, job: Job) -> None:
        effects.give(play, job.who, self.topic, "lead", note=self.finding or "")


class Research(Inquiry):
    """Search libraries and databases: 100–1,000 credits, a day to a cycle, TD 4–10.

    The check is Investigation, or an Intellect skill that fits.
    """

    command = "do research"
    example = 'Corvin "Meridian shipping lanes" --td 6 --cost 400'

    def decide(self, play: Play) -> str:
        library = LIBRARY._replace(time=Bounds(PHASE, cycle_days(play.campaign)))
        outcome = self.pursue(play, f"Research: {self.topic}", library)
        return f"{play.campaign.character(self.who)} researches {self.topic}: {outcome}"


class Investigate(Inquiry):
    """Investigate in the field: one or two cycles, TD 4–10, at whatever it costs."""

    command = "do investigate"
    example = 'Corvin "the missing courier" --td 8 --skill awareness'
    alternatives = (*Inquiry.alternatives, ("background", "days"))

    background: bool = Field(False, description="Alongside other work: it takes no days.")
    skill: Literal["investigation", "awareness", "leadership"] | None = Field(
        None, description="The skill, if not Investigation."
    )

    def decide(self, play: Play) -> str:
        pursuit = FIELDWORK._replace(time=ANY) if self.background else FIELDWORK
        outcome = self.pursue(play, f"Investigation: {self.topic}", pursuit)
        return f"{play.campaign.character(self.who)} investigates {self.topic}: {outcome}"


class MakeContact(Personal):
    """Cultivate a contact: 500–2,000 credits, a cycle, TD 6–8. `do retain` keeps one."""

    command = "do make-contact"
    positional = ("who", "name")
    example = 'Corvin Pell --field "customs records" --td 7'

    name: Name = Field(description="The contact's name.")
    field: Name | None = Field(None, description="What the contact can help with.")
    skill: Literal["persuasion", "leadership"] | None = Field(
        None, description="The skill, if not Persuasion."
    )

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        known = who.holding(self.name, "contact")
        play.require(not known, f"{who} already knows {self.name}.", tells_of=[known])
        outcome = self.pursue(play, f"Getting to know {self.name}", CONTACT)
        return f"{who} cultivates {self.name}: {outcome}"

    def succeed(self, play: Play, job: Job) -> None:
        effects.give(play, job.who, self.name, "contact", note=self.field or "")


class StartBusiness(Personal):
    """Set up a business: 5,000–50,000 credits, two to four cycles, Commerce at TD 6–10.

    It then pays its income, and costs its expenses, as each cycle ends.
    """

    command = "do start-business"
    positional = ("who", "name")
    example = 'Bex "Noodle stall" --cost 8000 --income 400 --expenses 50'
    gm_fields = (*Tested.gm_fields, "income", "expenses")

    name: Name = Field(description="The business's name.")
    income: Count | None = Field(None, description="What it pays each cycle: 100 to 1,000.")
    expenses: Count = Field(0, description="What it costs each cycle.")

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        owned = who.holding(self.name, "business")
        play.require(not owned, f"{who} already runs {self.name}.", tells_of=[owned])
        terms = partial(Founding, income=pick(play, "income", self.income, INCOME_A_CYCLE))
        outcome = self.pursue(play, f"Setting up {self.name}", BUSINESS, terms)
        return f"{who} sets up {self.name}: {outcome}"

    def succeed(self, play: Play, job: Job) -> None:
        opened = Books(
            income=job.terms(Founding).income,
            expenses=self.expenses,
            td=self.td,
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
    return Books.model_validate(business.data)


def managed(who: Character, business: Holding) -> dict[str, bool]:
    """For each cycle in which it was managed, by its last day: whether that went well."""
    return MANAGED[fold(business.name)].of(who) or {}


class ManageBusiness(Tested):
    """Give a day to a business, once a cycle, on a Commerce check at its set-up TD.

    Success adds the profit that the GM gives. Failure loses that cycle's income.
    """

    command = "do manage-business"
    positional = ("who", "business")
    example = "Bex Noodle --profit 300"
    gm_fields = (*Tested.gm_fields, "profit")

    who: Who = Field(description="The owner.")
    business: Annotated[Name, Ref("holding", only="business")] = Field(description="The business.")
    profit: Count | None = Field(None, description="The credits that a success adds.")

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
            play.note(f"It pays nothing for the cycle to day {cycle:,}.")
        elif self.profit is None:
            play.warnings.append(f"Enter the profit with `downtime amend {play.entry} profit=N`.")
        return f"{who} manages {business.name}: {roll.label}"

    def finish(self, play: Play, job: Job) -> None:
        if job.passed:
            earn(play, job.who, self.profit or 0, job.reason)


class Create(Personal):
    """Write, paint or perform, on a Performance check. The GM gives the figures."""

    command = "do create"
    positional = ("who", "work")
    example = 'Corvin "Ballad of the Slow Freight" --td 6 --days 3 --pay 200'
    gm_fields = (*Tested.gm_fields, "pay", "faction", "standing")

    work: Name = Field(description="What is made or performed.")
    pay: Count = Field(0, description="The credits that a success brings.")
    faction: FactionRef | None = Field(None, description="A faction that a success impresses.")
    standing: Count | None = Field(None, description="The standing gained with it. [default: 1]")

    def decide(self, play: Play) -> str:
        if self.standing and not self.faction:
            raise BadInput("Standing with whom?", "Give --faction too.")
        outcome = self.pursue(play, f"Creating {self.work}", CREATIVE)
        return f"{play.campaign.character(self.who)} creates {self.work}: {outcome}"

    def succeed(self, play: Play, job: Job) -> None:
        effects.give(play, job.who, self.work, "work")
        earn(play, job.who, self.pay, job.reason)
        if self.faction:
            gain = 1 if self.standing is None else self.standing
            standing.shift(play, job.who, play.campaign.faction(self.faction), gain, job.reason)
