"""Research, contacts and creative work."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ledger.campaign import Campaign
from ledger.engine import effects
from ledger.engine.fields import Count, FactionRef, Name, Phrase, Rating, Text, Who
from ledger.engine.figures import CLAIM, GMS, FromSheet
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.games.metronis import standing
from ledger.games.metronis.activity import SKILL_HELP, Job, Tested
from ledger.games.metronis.clock import PHASE, cycle_days
from ledger.games.metronis.figures import ANY, Span, cycles, earn
from ledger.games.metronis.house_rules import USUAL_TD
from ledger.games.metronis.stats import INTELLECT_SKILLS
from ledger.games.metronis.terms import Checked
from ledger.messages.parts import field


class Pursuit(NamedTuple):
    cost: Span
    time: Span
    # The skill, unless another is named.
    skill: str
    td: Span | None


# Library research takes from a day to a cycle, however long that is.
LIBRARY = Pursuit(Span(100, 1_000), Span(PHASE), "investigation", Span(4, 10))
FIELDWORK = Pursuit(ANY, cycles(1, 2), "investigation", Span(4, 10))
CONTACT = Pursuit(Span(500, 2_000), cycles(1, 1), "persuasion", Span(6, 8))
CREATIVE = Pursuit(ANY, Span(PHASE), "performance", None)


class Personal(Tested):
    """A failed check still costs its time and money."""

    who: Who = Field(description="The character.")

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        """The low end of a range of TDs is the easiest case, and not the ordinary one."""
        return super().claims(campaign, rules) | (set() if USUAL_TD.number(campaign) else {"td"})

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
    positional = ("who", "topic")

    topic: Phrase = Field(description="What is looked into.")
    finding: Annotated[Text, GMS] | None = Field(None, description="What a success turns up.")

    def succeed(self, play: Play, job: Job) -> None:
        effects.give(play, job.who, self.topic, "lead", note=self.finding or "")


class Research(Inquiry):
    """Search libraries and databases: 100–1,000 credits, a day to a cycle, TD 4–10.

    The check is Investigation, or an Intellect skill that fits.
    """

    command = "do research"
    example = 'Corvin "Meridian shipping lanes" --td 6 --cost 400'

    skill: (
        Annotated[Rating, FromSheet(("investigation", *INTELLECT_SKILLS), "investigation")] | None
    ) = Field(None, description=SKILL_HELP)

    def decide(self, play: Play) -> str:
        library = LIBRARY._replace(time=Span(PHASE, cycle_days(play.campaign)))
        outcome = self.pursue(play, f"Research: {self.topic}", library)
        return f"{play.campaign.character(self.who)} researches {self.topic}: {outcome}"


class Investigate(Inquiry):
    """Investigate in the field: one or two cycles, TD 4–10, at whatever it costs."""

    command = "do investigate"
    example = 'Corvin "the missing courier" --td 8 --skill awareness'
    alternatives = (*Inquiry.alternatives, ("background", "days"))

    background: Annotated[bool, CLAIM] = Field(
        False, description="Alongside other work: it takes no days."
    )
    skill: Literal["investigation", "awareness", "leadership"] | None = Field(
        None, description="The skill, if not Investigation."
    )

    def decide(self, play: Play) -> str:
        pursuit = FIELDWORK._replace(time=ANY) if self.background else FIELDWORK
        outcome = self.pursue(play, f"Investigation: {self.topic}", pursuit)
        return f"{play.campaign.character(self.who)} investigates {self.topic}: {outcome}"


class MakeContact(Personal):
    """Cultivate a contact: 500–2,000 credits, a cycle, TD 6–8. A retainer keeps one."""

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
        play.require(
            not known,
            f"{who} already knows {self.name}.",
            tells_of=[known],
            code="already-knows-contact",
            who=who.id,
            name=self.name,
        )
        outcome = self.pursue(play, f"Getting to know {self.name}", CONTACT)
        return f"{who} cultivates {self.name}: {outcome}"

    def succeed(self, play: Play, job: Job) -> None:
        effects.give(play, job.who, self.name, "contact", note=self.field or "")


class Create(Personal):
    """Write, paint or perform, on a Performance check. The GM gives the figures."""

    command = "do create"
    positional = ("who", "work")
    example = 'Corvin "Ballad of the Slow Freight" --td 6 --days 3 --pay 200'

    work: Name = Field(description="What is made or performed.")
    pay: Annotated[Count, GMS] = Field(0, description="The credits that a success brings.")
    faction: Annotated[FactionRef, CLAIM] | None = Field(
        None, description="A faction that a success impresses."
    )
    standing: Annotated[Count, GMS] | None = Field(
        None, description="The standing gained with it. If left out, 1."
    )
    skill: Annotated[Rating, FromSheet(("performance",), "performance")] | None = Field(
        None, description=SKILL_HELP
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        return super().claims(campaign, rules) | {"td"}

    def decide(self, play: Play) -> str:
        if self.standing and not self.faction:
            raise BadInput(
                "Standing with whom?", f"Give {field('faction')} too.", code="faction-needed"
            )
        outcome = self.pursue(play, f"Creating {self.work}", CREATIVE)
        return f"{play.campaign.character(self.who)} creates {self.work}: {outcome}"

    def succeed(self, play: Play, job: Job) -> None:
        effects.give(play, job.who, self.work, "work")
        earn(play, job.who, self.pay, job.reason)
        if self.faction:
            gain = 1 if self.standing is None else self.standing
            standing.shift(play, job.who, play.campaign.faction(self.faction), gain, job.reason)
