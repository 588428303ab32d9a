"""Property, implants and education."""

from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from ledger.engine import effects
from ledger.engine.decision import FigureNeeded
from ledger.engine.fields import Count, Key, Keys, Name, Who
from ledger.engine.figures import CHOICE, CLAIM, CLAIM_EVEN_LEFT_OUT
from ledger.engine.play import Play
from ledger.games.metronis.activity import Activity, Job
from ledger.games.metronis.clock import YEAR
from ledger.games.metronis.figures import ANY, Span, cycles
from ledger.games.metronis.tariffs import BEST_SKILL
from ledger.games.metronis.training import check_skills, raise_skill
from ledger.messages.parts import field


class Undertaking(NamedTuple):
    # The kind of holding that the character gains.
    kind: str
    cost: Span
    time: Span
    # The verb for the entry's summary, and the one for the project's name.
    does: str
    doing: str


SAFEHOUSE = Undertaking("safehouse", Span(10_000, 100_000), cycles(1, 2), "buys", "Buying")
SHIP = Undertaking("ship", Span(50_000), cycles(2, 4), "buys", "Buying")
IMPLANT = Undertaking("implant", ANY, cycles(1, 3), "is fitted with", "Adapting to")
DEGREE = Undertaking("degree", Span(10_000, 50_000), Span(YEAR, 2 * YEAR), "takes", "Studying")
CERTIFICATE = Undertaking("certificate", Span(5_000, 20_000), cycles(2, 6), "takes", "Studying")
DEGREE_BONUS, CERTIFICATE_BONUS = 2, 1


class Extended(Activity):
    positional = ("who", "name")
    undertaking: ClassVar[Undertaking]

    who: Who = Field(description="The character.")
    name: Name = Field(description="What it is called on the sheet.")
    # The price hangs on what is bought, so the lowest is no ordinary case.
    cost: Annotated[Count, CLAIM_EVEN_LEFT_OUT] | None = Field(
        None, description="Its price in credits."
    )

    def decide(self, play: Play) -> str:
        who, (kind, cost, time, does, doing) = play.campaign.character(self.who), self.undertaking
        self.carry_out(play, self.book(play, who, f"{doing} {self.name}", cost, time))
        return f"{who} {does} the {kind} {self.name}"

    def finish(self, play: Play, job: Job) -> None:
        effects.give(play, job.who, self.name, self.undertaking.kind)


class Purchase(Extended):
    shared: Annotated[bool, CHOICE] = Field(False, description="It goes on the party's sheet.")

    def finish(self, play: Play, job: Job) -> None:
        owner = play.campaign.party if self.shared else job.who
        effects.give(play, owner, self.name, self.undertaking.kind)


class BuySafehouse(Purchase):
    """Buy a safehouse: 10,000–100,000 credits, one or two cycles."""

    command = "do buy-safehouse"
    example = 'Corvin "Flat 9, Ring C" --cost 25000'
    undertaking = SAFEHOUSE


class BuyShip(Purchase):
    """Buy a ship: 50,000 credits or more, two to four cycles."""

    command = "do buy-ship"
    example = 'Ansa "Second Wind" --cost 180000 --shared'
    undertaking = SHIP


class Augment(Extended):
    """Have an implant fitted, at the GM's price, and adapt to it for one to three cycles."""

    command = "do augment"
    example = 'Corvin "Rangefinder eye" --cost 9500'
    undertaking = IMPLANT

    def decide(self, play: Play) -> str:
        summary = super().decide(play)
        if self.cost is None:
            raise FigureNeeded(
                "cost",
                "The price of an implant is the GM's to set.",
                f"Give {field('cost', 'N')}, even if 0.",
            )
        return summary


def graduate(play: Play, job: Job, skills: list[str], bonus: int) -> None:
    for skill in skills:
        raise_skill(play, job, skill, bonus)
        if job.who.stat(skill) > BEST_SKILL:
            label = play.rules.stat(skill).label
            play.note(f"{job.who}'s {label} is past {BEST_SKILL:+}, which the GM may disallow.")


class Degree(Extended):
    """Take a degree, for +2 to several skills: 10,000–50,000 credits, one or two years."""

    command = "do degree"
    example = 'Bex "Naval Architecture" --skills engineering,surveying'
    undertaking = DEGREE
    is_training = True

    skills: Annotated[Keys, CLAIM] = Field(description="The related skills.")

    def decide(self, play: Play) -> str:
        check_skills(play, list(self.skills))
        return super().decide(play)

    def finish(self, play: Play, job: Job) -> None:
        super().finish(play, job)
        graduate(play, job, list(dict.fromkeys(self.skills)), DEGREE_BONUS)


class Certify(Extended):
    """Earn a certificate, for +1 to a skill: 5,000–20,000 credits, two to six cycles."""

    command = "do certify"
    example = 'Corvin "Trauma Care" --skill medicine'
    undertaking = CERTIFICATE
    is_training = True

    skill: Annotated[Key, CLAIM] = Field(description="The related skill.")

    def decide(self, play: Play) -> str:
        check_skills(play, [self.skill])
        return super().decide(play)

    def finish(self, play: Play, job: Job) -> None:
        super().finish(play, job)
        graduate(play, job, [self.skill], CERTIFICATE_BONUS)
