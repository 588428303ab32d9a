"""Making things, one at a time or in a batch."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ledger.campaign import Campaign, Character
from ledger.engine import effects
from ledger.engine.fields import HoldingRef, Name, Positive, Rating, Who, within
from ledger.engine.figures import CHOICE, CLAIM, FromSheet
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.events import ProjectEdited
from ledger.games.metronis.activity import SKILL_HELP, Job, Tested, require_upright
from ledger.games.metronis.clock import PHASE, round_up
from ledger.games.metronis.figures import ANY, Span, cycles, pick, usually
from ledger.games.metronis.memory import BENCH, Bench
from ledger.messages.parts import command, field
from ledger.text.names import counted


class Size(NamedTuple):
    hours: Span | None
    # None where several fit in a day.
    time: Span | None


SIZES = {
    "simple": Size(Span(1, 4), None),
    "moderate": Size(Span(4, 12), usually(PHASE)),
    "major": Size(None, cycles(2)),
}
WORKING_DAY = 12
BATCH, BATCH_TIME = 10, 150


class Craft(Tested):
    """Make an item, or a batch of simple ones, on one Engineering check.

    A simple item takes 1–4 hours, and several share a day. A moderate one takes 4–12 hours,
    which is a day. A major one takes two cycles or more. A batch is up to ten simple items in
    one and a half times the hours of one, and needs a workshop. Failure loses what was put in.
    """

    command = "do craft"
    positional = ("who", "item")
    example = "Bex Ammunition --batch 10 --components 20 --td 6"

    who: Who = Field(description="The character.")
    item: Name = Field(description="What is made.")
    size: Annotated[Literal["simple", "moderate", "major"], CLAIM] = Field(
        "simple", description="How complex."
    )
    batch: Annotated[Positive, CLAIM] = Field(1, description="How many are made together.")
    workshop: Annotated[Name, CLAIM] | None = Field(
        None,
        description="Where a batch is made. If left out, a workshop on the sheet or the party's.",
    )
    hours: Annotated[int, within(1, 10_000), CHOICE] | None = Field(
        None, description="The hours that one item takes."
    )
    components: Annotated[Positive, CHOICE] | None = Field(
        None, description="How many components it uses up."
    )
    using: HoldingRef | None = Field(
        None, description="Which thing those are. If left out, the one with Component in its name."
    )
    skill: Annotated[Rating, FromSheet(("engineering",), "engineering")] | None = Field(
        None, description=SKILL_HELP
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        return super().claims(campaign, rules) | {"td"}

    def decide(self, play: Play) -> str:
        who, size = play.campaign.character(self.who), SIZES[self.size]
        require_upright(play, who)
        if self.batch > 1:
            play.require(
                self.size == "simple",
                "Only simple items are made in a batch.",
                code="batch-not-simple",
                size=self.size,
            )
            play.require(
                self.batch <= BATCH,
                f"A batch holds {BATCH} items, not {self.batch:,}.",
                code="batch-too-large",
                field="batch",
                batch=self.batch,
                most=BATCH,
            )
            play.note("A batch needs a workshop, and succeeds or fails as one.")
            self._look_for_workshop(play, who)
        if self.hours and not size.hours:
            raise BadInput(
                "A major project is counted in days.",
                f"Give {field('days')}.",
                code="counted-in-days",
            )
        hours = pick(play, "hours", self.hours, size.hours) if size.hours else 0
        test = self.test(play, who, "engineering", None)
        used = self._use_components(play, who)
        if size.time:
            job = self.book(play, who, f"Crafting {self.item}", ANY, size.time)
        else:
            job = self._at_the_bench(play, who, hours)
        if job.project and used:
            note = "; ".join(filter(None, [job.project.note, f"{used} invested"]))
            play.emit(ProjectEdited(project=job.project.id, note=note))
        made = self.item + f" ×{self.batch:,}" * (self.batch > 1)
        where = f" in {self.workshop}" if self.workshop else ""
        return f"{who} crafts {made} ({self.size}){where}: {self.attempt(play, job, test)}"

    def finish(self, play: Play, job: Job) -> None:
        if job.passed:
            effects.give(play, job.who, self.item, count=self.batch)
        else:
            play.note(f"{job.who}'s work fails, and what went into it is lost.")

    def _look_for_workshop(self, play: Play, who: Character) -> None:
        """Only warns, as one that is rented or borrowed is on nobody's sheet."""
        held = [it for it in (*who.held(), *play.campaign.party.held()) if not play.would_hide(it)]
        if not self.workshop and not any(
            "workshop" in f"{it.name} {it.kind}".lower() for it in held
        ):
            play.warnings.append(
                f"Neither {who} nor the party has a workshop. Name one with {field('workshop')}, "
                f"or put one on a sheet with {command('give', {'who': who, 'thing': 'THING'})}."
            )

    def _at_the_bench(self, play: Play, who: Character, hours: int) -> Job:
        """Simple items share a working day: hours left over by the last one are used first."""
        if self.batch > 1:
            hours = round_up(hours, BATCH_TIME)
        last, spare = BENCH.of(who), 0
        if last and play.settings.in_period and last.period == play.settings.period:
            spare = last.spare_hours if last.days_left == who.days else 0
        days = max(-((spare - hours) // WORKING_DAY), 0)
        job = self.book(play, who, f"Crafting {self.item}", ANY, usually(days))
        spare = spare + days * WORKING_DAY - hours if self.days is None and not job.project else 0
        earlier = BENCH.memo(who)
        effects.remember(play, who, BENCH, Bench(play.settings.period, who.days, spare))
        left = f", which leaves {spare} of this day for other simple items" if spare else ""
        with play.aside(earlier if left else None):
            play.note(f"It takes {counted(hours, 'hour')}{left}.")
        return job

    def _use_components(self, play: Play, who: Character) -> str:
        if not self.components and not self.using:
            return ""
        if self.using:
            stock = effects.find_holding(who, self.using)
        elif len(found := [it for it in who.held() if "component" in it.name.lower()]) == 1:
            stock = found[0]
        else:
            raise BadInput(
                f"{who} has {counted(len(found), 'kind')} of component.",
                f"Name a thing with {field('using')}. "
                f"{command('give', {'who': who, 'thing': 'THING'})} puts one on the sheet.",
                code="which-component",
                who=who.id,
                kinds=len(found),
            )
        effects.take(play, who, stock, self.components or 1)
        return f"{stock.name} ×{self.components or 1:,}"
