"""When gear and ships fall due for maintenance. What neglect does is left to the GM."""

from typing import Literal

from pydantic import Field

from ledger.campaign import Campaign, Character
from ledger.engine import effects
from ledger.engine.decision import Decision
from ledger.engine.fields import Crew, Positive
from ledger.engine.in_force import Rules
from ledger.engine.play import Play
from ledger.errors import BadInput
from ledger.games.metronis.activity import Activity, Job, crew_does
from ledger.games.metronis.clock import MONTH, WEEK, today
from ledger.games.metronis.house_rules import MAINTENANCE
from ledger.games.metronis.memory import FOUGHT, HOURS_FLOWN, SERVICED
from ledger.messages.parts import field

# The kinds of holding that need it.
EQUIPMENT = ("item", "gear", "ship")
# Days between services. Each service does the work of those before it too.
SCHEDULE = {"cleaning": WEEK, "overhaul": MONTH}
FLIGHT_HOURS = 10

SERVICES = {
    "check": "a check after combat",
    "inspection": "a ship inspection",
    "cleaning": "the weekly cleaning",
    "overhaul": "the monthly overhaul",
}
NEGLECT = "Neglect adds Wear, malfunctions and dearer repairs, as the GM rules."


def has_equipment(who: Character) -> bool:
    return any(it.kind in EQUIPMENT for it in who.holdings.values())


def start_schedule(play: Play, who: Character, day: int) -> None:
    """The schedule runs from the first day that passes with equipment on the sheet."""
    if has_equipment(who):
        for service in SCHEDULE:
            if SERVICED[service].of(who) is None:
                effects.remember(play, who, SERVICED[service], day)


def due(campaign: Campaign, who: Character) -> list[str]:
    if MAINTENANCE.value(campaign) == "off":
        return []
    found = [SERVICES["check"]] if FOUGHT.of(who) else []
    if (hours := HOURS_FLOWN.of(who, 0)) >= FLIGHT_HOURS:
        found.append(f"{SERVICES['inspection']} ({hours:,} flight hours)")
    for service, interval in SCHEDULE.items():
        last = SERVICED[service].of(who)
        if last is not None and has_equipment(who) and last + interval <= today(campaign, who):
            found.append(f"{SERVICES[service]} (since day {last + interval:,})")
    return found


class UseGear(Decision):
    """Record a combat or flight hours, after which maintenance falls due."""

    command = "do use-gear"
    positional = ("who",)
    example = "party --flight-hours 12"
    gm_only = True

    who: Crew = Field(description="Whose gear it is. It may be the party's.")
    combat: bool = Field(False, description="It has been through a combat.")
    flight_hours: Positive | None = Field(None, description="Hours that their ship has flown.")

    def decide(self, play: Play) -> str:
        if not self.combat and not self.flight_hours:
            raise BadInput(
                "How was it used?",
                f"Give {field('combat')} or {field('flight_hours', 'N')}.",
                code="use-needed",
            )
        for who in play.crew(self.who):
            with play.aside(who):
                if self.combat:
                    effects.remember(play, who, FOUGHT, True)
                if self.flight_hours:
                    flown = HOURS_FLOWN.of(who, 0) + self.flight_hours
                    effects.remember(play, who, HOURS_FLOWN, flown)
        uses = ["a combat"] * self.combat
        uses += [f"{self.flight_hours:,} h of flight"] if self.flight_hours else []
        return f"Wear on the gear of {play.named_crew(self.who)}: {' and '.join(uses)}"


class Maintain(Activity):
    """Maintain gear or a ship. The price and any days are the GM's to give.

    Gear needs a check after each combat, a cleaning each week and an overhaul each month, and a
    ship an inspection every 10 flight hours. A cleaning includes the check; an overhaul, all.
    """

    command = "do maintain"
    positional = ("who",)
    example = "all --service overhaul --cost 200 --days 1"

    who: Crew = Field(description="Whose gear it is. It may be the party's.")
    service: Literal["check", "inspection", "cleaning", "overhaul"] = Field(
        "cleaning", description="What is done."
    )

    def claims(self, campaign: Campaign, rules: Rules[Play]) -> set[str]:
        """A check or a cleaning is routine. The price of more than that is the GM's."""
        priced = self.service in ("inspection", "overhaul")
        return super().claims(campaign, rules) | ({"cost"} if priced else set())

    def decide(self, play: Play) -> str:
        for who in play.crew(self.who):
            with play.aside(who):
                self.carry_out(play, self.book(play, who, self.service.title()))
        return f"{crew_does(play, self.who, 'sees', 'see')} to {SERVICES[self.service]}"

    def finish(self, play: Play, job: Job) -> None:
        who, day = job.who, today(play.campaign, job.who)
        if self.service != "inspection":
            effects.remember(play, who, FOUGHT, None)
        if self.service in ("inspection", "overhaul"):
            effects.remember(play, who, HOURS_FLOWN, None)
        for service, interval in SCHEDULE.items():
            if interval <= SCHEDULE.get(self.service, 0):
                effects.remember(play, who, SERVICED[service], day)
