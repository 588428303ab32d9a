"""What happens by itself as time passes: income, upkeep, decay and healing.

Everything is settled in the order of its days, so one long step ends as many short ones would.
"""

from heapq import heapify, heappop, heappush

from ledger.campaign import Character, Holding, Memo
from ledger.games.metronis import activity, ailments, maintenance, period, standing, upkeep
from ledger.games.metronis.clock import MONTH, cycle_days, cycle_end_after
from ledger.games.metronis.figures import earn
from ledger.games.metronis.personal import books, managed
from ledger.games.metronis.upkeep import Order
from ledger.rules import effects
from ledger.rules.play import Play

# The queue in `settle` holds (day, an order's key). This key marks the end of a cycle instead, and
# sorts first, so that income arrives before care that is due on the same day.
_CYCLE = ""


def pass_time(play: Play, days: int, downtime: bool) -> None:
    for who in [play.campaign.party, *play.campaign.crew()]:
        with play.aside(who):
            maintenance.start_schedule(play, who)
            upkeep.drop_orphaned(play, who)
            _Account(play, who).settle(play.settings.day + days)
            ailments.heal_naturally(play, who, play.settings.day + days)
            if not downtime:
                period.serve_quarantine(play, who, away=days)
    if not downtime:
        for project in play.campaign.projects.live():
            with play.aside(project):
                activity.break_off(play, project, "time away from downtime")


def takings(who: Character, business: Holding, day: int) -> tuple[int, int]:
    """A business's income and expenses for the cycle that ends on `day`."""
    kept, count = books(business), business.quantity
    if day <= kept.since:
        return 0, 0
    ran_well = managed(who, business).get(str(day), True)
    return kept.income * count * ran_well, kept.expenses * count


class _Account:
    """One character's money and standing over a stretch of time."""

    def __init__(self, play: Play, who: Character) -> None:
        self.play, self.who = play, who
        self.businesses = who.held("business")
        self.orders = {
            order.key: (order, memo) for order, memo in upkeep.orders(play.campaign, who)
        }
        # The last day on which each faction was paid. Storing it once, at the end of `settle`,
        # saves an event for every cycle.
        self.paid: dict[str, int] = {}

    def settle(self, until: int) -> None:
        play, who = self.play, self.who
        start, length, first = play.settings.day, cycle_days(play.campaign), dict(self.orders)
        queue = [(max(it.due, start), key) for key, (it, _) in first.items() if it.kind == "care"]
        queue.append((cycle_end_after(play.campaign, start), _CYCLE))
        heapify(queue)
        while queue and queue[0][0] <= until:
            day, key = heappop(queue)
            if key == _CYCLE:
                self._end_cycle(day)
                if self.businesses or self.orders or standing.decay_rates(play.campaign, who):
                    heappush(queue, (day + length, key))
            elif self._charge(*self.orders[key], day):
                order, memo = self.orders[key]
                self.orders[key] = order._replace(due=day + MONTH), memo
                heappush(queue, (day + MONTH, key))
        for key, (order, memo) in first.items():
            with play.aside(memo, upkeep.concerns(play.campaign, who, order)):
                if key in self.orders and self.orders[key][0] != order:
                    effects.remember(play, who, order.slot, self.orders[key][0])
                if order.kind == "faction" and (day := self.paid.get(order.subject, 0)):
                    standing.touch(play, who, play.campaign.faction(order.subject), day)

    def _end_cycle(self, day: int) -> None:
        for business in self.businesses:
            self._trade(business, day)
        for order, memo in list(self.orders.values()):
            if order.kind != "care" and self._charge(order, memo, day) and order.kind == "faction":
                self.paid[order.subject] = day
        standing.decay(self.play, self.who, day, self.paid)

    def _trade(self, business: Holding, day: int) -> None:
        play, who = self.play, self.who
        income, expenses = takings(who, business, day)
        what = f"of {business.name}, cycle to day {day:,}"
        with play.aside(business):
            earn(play, who, income, f"income {what}")
            met = min(expenses, max(who.stat("credits"), 0))
            effects.change_stat(play, who, "credits", -met, f"expenses {what}")
            earn(play, who, expenses - met, f"unpaid expenses {what}", "owed")

    def _charge(self, order: Order, memo: Memo, day: int) -> bool:
        play, who = self.play, self.who
        with play.aside(memo, upkeep.concerns(play.campaign, who, order)):
            if order.cost <= max(who.stat("credits"), 0):
                when = "month from" if order.kind == "care" else "cycle to"
                reason = f"{order.what}, {when} day {day:,}"
                effects.change_stat(play, who, "credits", -order.cost, reason)
                return True
            del self.orders[order.key]
            effects.remember(play, who, order.slot, None)
            play.note(f"On day {day:,} {who} cannot pay {order.cost:,}, so {order.what} lapses.")
            return False
