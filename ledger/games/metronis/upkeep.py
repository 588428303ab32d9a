"""Standing orders, which are paid in the background until they stop or lapse."""

from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from ledger.campaign import Campaign, Character, Condition, Faction, Holding, Memo
from ledger.campaign.slots import Slot, Slots
from ledger.engine import effects
from ledger.engine.calendar import settled_to
from ledger.engine.decision import Decision
from ledger.engine.fields import Count, FactionRef, Name, Ref, Who
from ledger.engine.figures import CHOICE, CLAIM, ONLY_NAMED
from ledger.engine.play import Play
from ledger.errors import Refused
from ledger.games.metronis import ailments
from ledger.games.metronis.clock import MONTH, settle_to_today, today
from ledger.games.metronis.figures import Span, pick
from ledger.messages.parts import command, mention
from ledger.text.names import fold

FACTION_A_CYCLE = Span(100, 500)
CONTACT_A_CYCLE = Span(100, 500)
CHRONIC_CARE_A_MONTH = Span(500, 5_000)

Kind = Literal["faction", "contact", "care"]


class StandingOrder(NamedTuple):
    # `faction` and `contact` are paid as each cycle ends, and `care` a month in advance.
    kind: Kind
    # A faction's id, or the name of a contact or a condition.
    subject: str
    cost: int
    # For care, the day of one payment. The others follow a month apart.
    due: int = 0

    def due_after(self, day: int) -> int:
        return self.due if self.due > day else day + MONTH - (day - self.due) % MONTH

    @property
    def key(self) -> str:
        return self.slot.key

    @property
    def slot(self) -> "Slot[StandingOrder]":
        return ORDERS[f"{self.kind}:{fold(self.subject)}"]

    @property
    def what(self) -> str:
        if self.kind == "care":
            return f"care for {self.subject}"
        return f"contact with {mention(self.subject) if self.kind == 'faction' else self.subject}"


ORDERS = Slots("order:", StandingOrder)


def orders(campaign: Campaign, who: Character) -> list[tuple[StandingOrder, Memo]]:
    """A character's orders whose faction, contact or condition still exists."""
    return [(order, memo) for order, memo in ORDERS.each(who) if concerns(campaign, who, order)]


def drop_orphaned(play: Play, who: Character) -> None:
    for order, memo in list(ORDERS.each(who)):
        if not concerns(play.campaign, who, order):
            with play.aside(memo):
                effects.remember(play, who, order.slot, None)


def concerns(
    campaign: Campaign, who: Character, order: StandingOrder
) -> Faction | Holding | Condition | None:
    """What the order pays for, if that still exists."""
    if order.kind == "faction":
        return campaign.factions.get(order.subject)
    if order.kind == "contact":
        return who.holding(order.subject, "contact")
    return who.condition(order.subject)


class Upkeep(Decision):
    alternatives: ClassVar[tuple[tuple[str, ...], ...]] = (("cost", "stop"),)

    # Payments can be stopped for someone who has left.
    who: Annotated[Who, ONLY_NAMED] = Field(description="The character.")
    cost: Annotated[Count, CHOICE] | None = Field(None, description="The credits paid each time.")
    stop: Annotated[bool, CHOICE] = Field(False, description="Stop paying.")

    def arrange(self, play: Play, kind: Kind, subject: str, bounds: Span) -> str:
        who, order = play.campaign.character(self.who), StandingOrder(kind, subject, 0)
        settle_to_today(play, who)
        if self.stop:
            return cancel(play, who, order)
        order = order._replace(cost=pick(play, "cost", self.cost, bounds))
        effects.require_present(play, who)
        if order.cost > (has := who.stat("credits")):
            play.warnings.append(f"{who} has {has:,} credits, so as things stand it will lapse.")
        effects.remember(play, who, order.slot, order)
        play.note(
            "It is paid as each cycle ends from now on, until it is stopped or cannot be paid."
        )
        return f"{who} keeps up {order.what}, for {order.cost:,} credits a cycle"


def cancel(play: Play, who: Character, order: StandingOrder) -> str:
    if (memo := order.slot.memo(who)) is None:
        raise Refused(
            f"{who} is not paying for {order.what}.",
            f"See {command('sheet', {'who': who})}.",
            code="not-paying",
            who=who.id,
            kind=order.kind,
        )
    play.draw_on(memo)
    effects.remember(play, who, order.slot, None)
    return f"{who} stops paying for {order.what}"


class KeepContact(Upkeep):
    """Pay 100–500 credits a cycle to a faction, so that standing with it does not decay."""

    command = "do keep-contact"
    positional = ("who", "faction")
    example = "Ansa Veterans --cost 200"

    faction: FactionRef = Field(description="The faction.")

    def decide(self, play: Play) -> str:
        return self.arrange(play, "faction", self.faction, FACTION_A_CYCLE)


class Retain(Upkeep):
    """Pay 100–500 credits a cycle, so that a personal contact stays ready to help."""

    command = "do retain"
    positional = ("who", "contact")
    example = "Corvin Pell --cost 150"

    contact: Annotated[Name, Ref("holding", only="contact")] = Field(description="The contact.")

    def decide(self, play: Play) -> str:
        contact = effects.find_holding(play.campaign.character(self.who), self.contact, "contact")
        play.draw_on(contact)
        return self.arrange(play, "contact", contact.name, CONTACT_A_CYCLE)


class ChronicCare(Upkeep):
    """Pay 500–5,000 credits a month, in advance, to keep a chronic condition in check."""

    command = "do chronic-care"
    positional = ("who", "condition")
    example = 'Bex "Dust lung" --cost 800'
    alternatives = (("cost", "stop", "cured"),)

    condition: Name = Field(description="The condition. A new one is put on the sheet.")
    cured: Annotated[bool, CLAIM] = Field(
        False, description="The care has worked: the condition goes."
    )

    def decide(self, play: Play) -> str:
        who = play.campaign.character(self.who)
        settle_to_today(play, who)
        if condition := who.condition(self.condition):
            play.draw_on(condition)
        order = StandingOrder("care", condition.name if condition else self.condition, 0)
        if self.stop or self.cured:
            stopped = cancel(play, who, order)
            ailments.cure(play, who, [condition] if condition and self.cured else [])
            return f"{who} is cured of {order.subject}" if self.cured else stopped
        cost = pick(play, "cost", self.cost, CHRONIC_CARE_A_MONTH)
        effects.require_present(play, who)
        # A change of price leaves the month that has been paid for as it is.
        earlier = order.slot.memo(who)
        due = order.slot.of(who, order).due_after(settled_to(play.campaign, who))
        if not condition or not earlier:
            effects.pay(play, who, "credits", cost, f"A month of {order.what}")
            due = today(play.campaign, who) + MONTH
        if not condition:
            ailments.afflict(play, who, self.condition, "chronic")
        effects.remember(play, who, order.slot, order._replace(cost=cost, due=due))
        with play.aside(earlier):
            play.note(f"The next payment is on day {due:,}.")
        return f"{who} gets {order.what}, for {cost:,} credits a month"
