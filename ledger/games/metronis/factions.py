"""Working for a faction, against it, and back into its trust."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from ledger.campaign import Character, Faction
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Count, FactionRef, Number, Phrase, Positive, Who, within
from ledger.engine.figures import CHOICE, CLAIM, CLAIM_EVEN_LEFT_OUT, GMS
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.games.metronis import standing
from ledger.games.metronis.activity import Activity, Job, require_upright
from ledger.games.metronis.clock import PHASE, cycle_days, settle_to_today
from ledger.games.metronis.figures import ANY, Span, cycles, earn, exactly, pick
from ledger.games.metronis.memory import ARCS_ENDED, CEILING, OFFICER, RIVAL
from ledger.games.metronis.terms import Commission, Reward
from ledger.messages.parts import command
from ledger.text.names import counted


class Length(NamedTuple):
    title: str
    time: Span
    standing: Span


MISSIONS = {
    "short": Length("Short mission", exactly(PHASE), Span(2, 5)),
    "standard": Length("Standard mission", cycles(1, 1), Span(5, 10)),
    "extended": Length("Extended contract", cycles(2, 3), Span(10, 20)),
}
FAVOUR = Span(1, 3)
PROMOTION_A_CYCLE = 1
OPPOSITION = Span(10, 20)
OFFICER_STANDING, OFFICER_TIME = 80, cycles(6)
REBUILDING_TIME = cycles(12)
# Defined here because in `Betray` the field `standing` hides the module of that name.
Ceiling = Annotated[int, within(standing.LOWEST, standing.HIGHEST - 1)]


class WithFaction(Decision):
    positional = ("who", "faction")

    who: Who = Field(description="The character.")
    faction: FactionRef = Field(description="The faction.")

    def parties(self, play: Play) -> tuple[Character, Faction]:
        return play.campaign.character(self.who), play.campaign.faction(self.faction)


class FactionWork(WithFaction, Activity):
    """An activity whose days count as contact with the faction, which holds off decay."""

    def worked(self, play: Play, who: Character) -> None:
        standing.touch(play, *self.parties(play))

    def reward(self, play: Play, job: Job, gain: int) -> None:
        standing.help_faction(play, job, play.campaign.faction(self.faction), gain)


class Mission(FactionWork):
    """Work for a faction.

    A short mission takes a day, for 2–5 standing; a standard one a cycle, for 5–10; an extended
    contract two or three cycles, for 10–20.
    """

    command = "do mission"
    example = "Bex Lantern --length standard --standing 8 --pay 1500"

    length: Literal["short", "standard", "extended"] = Field("short", description="How long.")
    standing: Annotated[Count, GMS] | None = Field(None, description="The standing that it earns.")
    pay: Annotated[Count, GMS] = Field(0, description="The credits that it pays.")

    def decide(self, play: Play) -> str:
        (who, faction), length = self.parties(play), MISSIONS[self.length]
        gain = pick(play, "standing", self.standing, length.standing)
        self.carry_out(
            play, self.book(play, who, length.title, ANY, length.time), Reward(gain=gain)
        )
        article = "an" if self.length == "extended" else "a"
        return f"{who} takes {article} {length.title.lower()} for {faction}"

    def worked(self, play: Play, who: Character) -> None:
        super().worked(play, who)
        standing.served(play, *self.parties(play))

    def finish(self, play: Play, job: Job) -> None:
        earn(play, job.who, self.pay, job.reason)
        self.reward(play, job, job.terms(Reward).gain)


class Favour(FactionWork):
    """Trade a favour or a piece of information, for 1–3 standing."""

    command = "do favour"
    example = "Corvin Lantern --standing 2"

    # It takes no days and no credits, so only the GM's word keeps it from being done for ever.
    standing: Annotated[Count, CLAIM_EVEN_LEFT_OUT] | None = Field(
        None, description="The standing that it earns."
    )

    def decide(self, play: Play) -> str:
        who, faction = self.parties(play)
        gain = pick(play, "standing", self.standing, FAVOUR)
        self.carry_out(play, self.book(play, who, "Favour"), Reward(gain=gain))
        return f"{who} does {faction} a favour"

    def finish(self, play: Play, job: Job) -> None:
        self.reward(play, job, job.terms(Reward).gain)


class Promote(FactionWork):
    """Speak up for a faction in public, for 1 standing a cycle."""

    command = "do promote"
    example = "Corvin Lantern --cycles 2"
    alternatives = (("cycles", "days"),)

    cycles: Annotated[Positive, CHOICE] | None = Field(
        None, description="The cycles given to it. If left out, 1."
    )

    def decide(self, play: Play) -> str:
        (who, faction), length = self.parties(play), cycle_days(play.campaign)
        count = self.cycles or max((self.days or 0) // length, 1)
        time = cycles(count, count if self.days is None else None)
        job = self.book(play, who, "Public relations", ANY, time)
        self.carry_out(play, job, Reward(gain=count * PROMOTION_A_CYCLE))
        return f"{who} speaks up for {faction} for {counted(count, 'cycle')}"

    def finish(self, play: Play, job: Job) -> None:
        self.reward(play, job, job.terms(Reward).gain)


class Oppose(WithFaction):
    """Oppose a faction in public, which loses 10–20 standing."""

    command = "do oppose"
    example = "Corvin Meridian --standing 15"

    standing: Annotated[Number, CHOICE] | None = Field(
        None, description="The standing that is lost."
    )

    def decide(self, play: Play) -> str:
        who, faction = self.parties(play)
        require_upright(play, who)
        loss = pick(play, "standing", self.standing and abs(self.standing), OPPOSITION)
        standing.shift(play, who, faction, -loss)
        return f"{who} opposes {faction} in public"


class Rivals(Decision):
    """Mark two factions as rivals. Helping one then opens a thread for the other's reaction."""

    command = "do rivals"
    positional = ("faction", "rival")
    example = "Lantern Meridian"
    gm_only = True

    faction: FactionRef = Field(description="One faction.")
    rival: FactionRef = Field(description="The other.")
    stop: bool = Field(False, description="They are rivals no longer.")

    def decide(self, play: Play) -> str:
        one, other = play.campaign.faction(self.faction), play.campaign.faction(self.rival)
        if one is other:
            raise BadInput(
                f"{one} cannot be its own rival.",
                "Name two factions.",
                code="own-rival",
                field="rival",
                faction=one.id,
            )
        for faction, rival in ((one, other), (other, one)):
            effects.remember(play, faction, RIVAL[rival.id], None if self.stop else True)
        return f"{one} and {other} are {'no longer ' * self.stop}rivals"


class EndArc(Decision):
    """Declare a story arc over. The second without a mission for a faction costs 5 standing."""

    command = "do end-arc"
    positional = ("title",)
    example = '"The long way round"'
    gm_only = True

    title: Phrase | None = Field(None, description="What to call it.")

    def decide(self, play: Play) -> str:
        effects.remember(play, play.settings, ARCS_ENDED, ARCS_ENDED.of(play.settings, 0) + 1)
        for who in [play.campaign.party, *play.campaign.crew()]:
            for faction in map(play.campaign.faction, sorted(who.standings)):
                with play.aside(who, faction):
                    standing.end_arc(play, who, faction)
        return f"Arc {ARCS_ENDED.of(play.settings)} ends" + (
            f": {self.title}" if self.title else ""
        )


class BecomeOfficer(FactionWork):
    """Serve six cycles or more for an officer's rank. It needs standing 80, first and last."""

    command = "do become-officer"
    example = "Bex Lantern"

    def decide(self, play: Play) -> str:
        who, faction = self.parties(play)
        settle_to_today(play, who)
        now = who.standings.get(faction.id, 0)
        play.require(
            now >= OFFICER_STANDING,
            f"An officer of {faction} needs standing {OFFICER_STANDING}, and {who} has {now}.",
            code="standing-too-low",
            who=who.id,
            faction=faction.id,
            needs=OFFICER_STANDING,
            has=now,
        )
        play.require(
            not OFFICER[faction.id].of(who),
            f"{who} is already an officer of {faction}.",
            code="already-an-officer",
            who=who.id,
            faction=faction.id,
        )
        job = self.book(play, who, "Service for officer's rank", ANY, OFFICER_TIME)
        # If an override let it start on a lower standing, that is enough at the end too.
        self.carry_out(play, job, Commission(needs=min(now, OFFICER_STANDING)))
        return f"{who} serves {faction} for an officer's rank"

    def finish(self, play: Play, job: Job) -> None:
        who, faction = self.parties(play)
        if (now := who.standings.get(faction.id, 0)) >= job.terms(Commission).needs:
            effects.remember(play, who, OFFICER[faction.id], True)
            play.note(f"{who} is now an officer of {faction}.")
        else:
            play.note(f"{who}'s standing with {faction} has fallen to {now}, so there is no rank.")


class Betray(WithFaction):
    """Record a betrayal. Standing with that faction can never again pass a ceiling."""

    command = "do betray"
    example = "Corvin Meridian --ceiling 40 --standing 50"
    gm_only = True

    ceiling: Ceiling = Field(description="The highest standing that is still possible.")
    standing: Number = Field(0, description="The standing that is lost at once.")

    def decide(self, play: Play) -> str:
        who, faction = self.parties(play)
        effects.remember(play, who, CEILING[faction.id], self.ceiling)
        over = who.standings.get(faction.id, 0) - self.ceiling
        standing.shift(play, who, faction, -max(abs(self.standing), over))
        if rank := OFFICER[faction.id].memo(who):
            with play.aside(rank):
                effects.remember(play, who, OFFICER[faction.id], None)
                play.note(f"{who} is an officer no longer.")
        return f"{who} betrays {faction}, and can stand no higher than {self.ceiling} with it"


class RebuildTrust(FactionWork):
    """Spend twelve cycles or more winning back standing after a betrayal, up to its ceiling."""

    command = "do rebuild-trust"
    example = "Corvin Meridian --standing 60"

    standing: Annotated[Count, CLAIM] = Field(description="The standing that it restores.")

    def decide(self, play: Play) -> str:
        who, faction = self.parties(play)
        play.require(
            CEILING[faction.id].of(who) is not None,
            f"{who} has not betrayed {faction}.",
            "record that with "
            f"{command('do betray', {'who': who, 'faction': faction}, ceiling='N')}",
            code="no-betrayal",
            who=who.id,
            faction=faction.id,
        )
        self.carry_out(play, self.book(play, who, "Rebuilding trust", ANY, REBUILDING_TIME))
        return f"{who} works to regain the trust of {faction}"

    def finish(self, play: Play, job: Job) -> None:
        self.reward(play, job, self.standing)
