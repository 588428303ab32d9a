"""What happens by itself as a character's days pass: income, upkeep, decay, care and healing."""

from ledger.campaign import Campaign, Character, Condition, Holding, Memo
from ledger.engine import effects
from ledger.engine.game import Timetable
from ledger.engine.play import Play
from ledger.games.metronis import ailments, latest, maintenance, standing, upkeep
from ledger.games.metronis.clock import MONTH, cycle_days, cycle_end_after, round_up
from ledger.games.metronis.figures import earn
from ledger.games.metronis.house_rules import UNMANAGED_INCOME
from ledger.games.metronis.terms import Treatment
from ledger.games.metronis.upkeep import StandingOrder


def timetables(play: Play, who: Character, days: range) -> list[Timetable]:
    """The cycles come first, so that income arrives before care that is due on the same day."""
    with play.aside(who):
        maintenance.start_schedule(play, who, days.start - 1)
        upkeep.drop_orphaned(play, who)
    orders = upkeep.orders(play.campaign, who)
    return [
        _cycles(play, who, [it for it in orders if it[0].kind != "care"], days),
        *(_care(play, who, order, memo, days) for order, memo in orders if order.kind == "care"),
        *(_healing(play, who, condition, days) for condition in who.suffered()),
        _later_healing(play, who, days),
    ]


def takings(campaign: Campaign, who: Character, business: Holding, day: int) -> tuple[int, int]:
    """A business's income and expenses for the cycle that ends on `day`."""
    from ledger.games.metronis.business import books, managed

    kept, count = books(business), business.quantity
    if day <= kept.since:
        return 0, 0
    ran_well = managed(who, business).get(str(day))
    percent = 100 if ran_well else UNMANAGED_INCOME.number(campaign)
    return round_up(kept.income * count, percent), kept.expenses * count


def _cycles(
    play: Play, who: Character, orders: list[tuple[StandingOrder, Memo]], days: range
) -> Timetable:
    campaign = play.campaign
    # The last day on which each faction was paid. Storing it once saves an event for every cycle.
    paid: dict[str, int] = {}
    kept = list(orders)
    for day in range(cycle_end_after(campaign, days.start - 1), days.stop, cycle_days(campaign)):
        yield day
        for business in who.held("business") if who.holdings else ():
            _trade(play, who, business, day)
        kept = [(order, memo) for order, memo in kept if _charge(play, who, order, memo, day)]
        paid.update((order.subject, day) for order, _ in kept if order.kind == "faction")
        standing.decay(play, who, day, paid)
    for order, memo in orders:
        if order.kind == "faction" and order.subject in paid:
            faction = campaign.faction(order.subject)
            with play.aside(memo, faction):
                standing.touch(play, who, faction, paid[order.subject])


def _care(play: Play, who: Character, order: StandingOrder, memo: Memo, days: range) -> Timetable:
    for day in range(order.due_after(days.start - 1), days.stop, MONTH):
        yield day
        if not who.condition(order.subject) or not _charge(play, who, order, memo, day):
            return


def _healing(play: Play, who: Character, condition: Condition, days: range) -> Timetable:
    heals = ailments.course(condition).heals
    if heals is not None and heals < days.stop:
        yield max(heals, days.start - 1)
        if condition in who.suffered() and not _in_care(who, condition, heals):
            ailments.heal_naturally(play, who, condition, heals)


def _later_healing(play: Play, who: Character, days: range) -> Timetable:
    """For injuries that a schedule adds while these days pass."""
    if any(it.command == ailments.AddAilment.command for it in play.campaign.schedules.unordered()):
        for day in days:
            yield day
            for condition in who.suffered():
                if ailments.course(condition).heals == day and not _in_care(who, condition, day):
                    ailments.heal_naturally(play, who, condition, day)


def _in_care(who: Character, condition: Condition, day: int) -> bool:
    """An injury whose time runs out during its treatment has not gone untreated."""
    from ledger.games.metronis.medicine import GetCare, tier_for

    last = latest.LATEST.of(who)
    if not last or last.plan.command != GetCare.command or day > last.ends:
        return False
    covered = tier_for(condition) <= Treatment.model_validate(last.plan.terms).tier
    return covered and last.plan.given.get("only") in (None, condition.name)


def _trade(play: Play, who: Character, business: Holding, day: int) -> None:
    income, expenses = takings(play.campaign, who, business, day)
    what = f"of {business.name}, cycle to day {day:,}"
    with play.aside(business):
        earn(play, who, income, f"income {what}")
        met = min(expenses, max(who.stat("credits"), 0))
        effects.change_stat(play, who, "credits", -met, f"expenses {what}")
        earn(play, who, expenses - met, f"unpaid expenses {what}", "owed")


def _charge(play: Play, who: Character, order: StandingOrder, memo: Memo, day: int) -> bool:
    """False if it lapses."""
    with play.aside(memo, upkeep.concerns(play.campaign, who, order)):
        if order.cost <= max(who.stat("credits"), 0):
            when = "month from" if order.kind == "care" else "cycle to"
            reason = f"{order.what}, {when} day {day:,}"
            effects.change_stat(play, who, "credits", -order.cost, reason)
            return True
        effects.remember(play, who, order.slot, None)
        play.note(f"On day {day:,} {who} cannot pay {order.cost:,}, so {order.what} lapses.")
        return False
