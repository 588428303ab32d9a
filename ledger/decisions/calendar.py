"""Sessions, downtime periods and the time between them."""

from typing import ClassVar

from pydantic import Field

from ledger import limits
from ledger.campaign import Character, origin
from ledger.errors import BadInput, Refused
from ledger.events import PeriodClosed, PeriodOpened, SessionStarted
from ledger.rules import effects
from ledger.rules.calendar import pass_time
from ledger.rules.decision import Decision
from ledger.rules.fields import Count, Crew, Name, Number, Positive
from ledger.rules.play import Play
from ledger.text.names import counted, listing


def join_period(play: Play, character: Character) -> None:
    settings, game = play.settings, play.rules.game
    budget = settings.period_days if game.budget == "days" else settings.period_actions
    with play.aside(character):
        effects.change_budget(play, character, budget, f"period {settings.period}")
        game.join_period(play, character)


def close_period(play: Play) -> None:
    days = play.settings.period_days
    play.rules.game.close_period(play)
    for character in play.campaign.roster():
        effects.forfeit_budget(play, character, f"unused in period {play.settings.period}")
    pass_time(play, days, downtime=True)
    play.emit(PeriodClosed())
    for choice in play.campaign.choices.live():
        play.warnings.append(
            f"{play.campaign.character(choice.who)} has a choice waiting from entry "
            f"{origin(choice.id)}: {choice.ask}."
        )


class StartSession(Decision):
    """Mark the start of a sitting at the table."""

    command = "session start"
    positional = ("title",)
    example = '"The Tern Quay job"'

    title: Name | None = Field(None, description="What to call it.")

    def decide(self, play: Play) -> str:
        play.emit(SessionStarted(title=self.title or ""))
        return f"Session {play.settings.session}" + (f": {self.title}" if self.title else " starts")


class Timed(Decision):
    parts: ClassVar[tuple[tuple[str, ...], ...]] = (("days", "weeks"),)

    days: Positive | None = Field(None, description="Its length in days.")
    weeks: Positive | None = Field(None, description="Its length in weeks.")

    def typed_days(self, play: Play) -> int:
        """A game with units of its own adds them here."""
        return (self.days or 0) + 7 * (self.weeks or 0)

    def length(self, play: Play) -> int:
        if (days := self.typed_days(play)) > limits.STEP_DAYS:
            raise BadInput(
                f"{days:,} days is over the limit of {limits.STEP_YEARS} years in one step.",
                "Take a shorter step.",
            )
        return days


class Open(Timed):
    """Open a downtime period for everyone.

    A period that is still open is closed first.
    """

    command = "open"
    example = "--weeks 2"

    actions: Count | None = Field(None, description="Actions for each, in place of the rule's.")

    def decide(self, play: Play) -> str:
        days = self.length(play)
        if play.settings.in_period:
            play.note(f"Period {play.settings.period} was still open, and closes first.")
            close_period(play)
        actions = self.usual_actions(play, days) if self.actions is None else self.actions
        play.emit(PeriodOpened(days=days, actions=actions))
        self.opened(play)
        for character in play.campaign.crew():
            join_period(play, character)
        terms = [counted(days, "day")] if days else []
        if play.rules.game.budget == "actions":
            terms.append(f"{counted(actions, 'action')} each")
        return f"Period {play.settings.period} opens: {', '.join(terms)}"

    def usual_actions(self, play: Play, days: int) -> int:
        return 1

    def opened(self, play: Play) -> None:
        """The place for a game to remember its own options, before anyone joins."""


class Close(Decision):
    """Close the downtime period. Unused actions lapse, and its days pass."""

    command = "close"

    def decide(self, play: Play) -> str:
        if not play.settings.in_period:
            raise Refused("No downtime period is open.", "Start one with `downtime open`.")
        close_period(play)
        return f"Period {play.settings.period} closes"


class Advance(Timed):
    """Let time pass between periods."""

    command = "advance"
    example = "--days 10"

    def decide(self, play: Play) -> str:
        if not (days := self.length(play)):
            units = listing((f"--{unit}" for unit in self.parts[0]), "or")
            raise BadInput("How long?", f"Give {units}.")
        play.require(
            not play.settings.in_period,
            f"Period {play.settings.period} is still open.",
            "end it with `downtime close`",
        )
        pass_time(play, days, downtime=False)
        return f"{counted(days, 'day')} {'passes' if days == 1 else 'pass'}"


class Grant(Decision):
    """Give more of this period's budget, or with a negative number take some away."""

    command = "grant"
    positional = ("who",)
    example = "Mara --actions 1"

    who: Crew = Field(description="A character, several with commas, or `all`.")
    actions: Number | None = Field(None, description="How many actions.")
    days: Number | None = Field(None, description="How many days, in a game that counts days.")

    def decide(self, play: Play) -> str:
        unit = play.rules.game.budget
        other = self.actions if unit == "days" else self.days
        if (count := getattr(self, unit)) is None or other is not None:
            raise BadInput(f"This game counts {unit}.", f"Give --{unit} N.")
        if not play.settings.in_period:
            raise Refused("No downtime period is open.", "Start one with `downtime open`.")
        for character in play.crew(self.who):
            effects.change_budget(play, character, count)
        return f"Granted to {play.named_crew(self.who)}: {counted(count, unit[:-1])}"
