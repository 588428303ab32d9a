"""What the game adds to a sheet, and what `status` warns of."""

from collections.abc import Iterator

from ledger.campaign import Campaign, Character
from ledger.engine.calendar import settled_to
from ledger.engine.game import Line, ProjectLine, SheetLines
from ledger.games.metronis import activity, maintenance, standing, upkeep
from ledger.games.metronis.business import books
from ledger.games.metronis.clock import cycle_end_after, horizon
from ledger.games.metronis.figures import spike
from ledger.games.metronis.memory import OFFICER, QUARANTINE_DAYS
from ledger.games.metronis.rest import LADDER, STAGGERED
from ledger.games.metronis.settling import takings
from ledger.messages.parts import mention
from ledger.text.names import counted, listing


def sheet_lines(campaign: Campaign, who: Character) -> SheetLines:
    if days := QUARANTINE_DAYS.of(who):
        yield Line("Quarantine", f"{counted(days, 'day')} to serve")
    for project in activity.underway(campaign, who):
        yield ProjectLine("Under way", project.id, in_days=True)
    yield from _money_lines(campaign, who)
    for due in maintenance.due(campaign, who):
        yield Line("Gear needs", due)
    for faction in campaign.factions.live():
        if OFFICER[faction.id].of(who):
            yield Line("Officer of", f"{faction}")
        if (ceiling := standing.ceiling(who, faction)) < standing.HIGHEST:
            yield Line("Betrayed", f"{faction} (standing stops at {ceiling})")
    # Last, as a line is hidden with any private stat that was read since the one before it.
    for rung, effect in LADDER.items():
        if who.stat("exhaustion") >= rung:
            yield Line("Exhausted", effect)


def _money_lines(campaign: Campaign, who: Character) -> Iterator[Line]:
    orders = [order for order, _ in upkeep.orders(campaign, who)]
    for business in who.held("business"):
        kept = books(business)
        income, expenses = kept.income * business.quantity, kept.expenses * business.quantity
        costs = f" −{expenses:,}" if expenses else ""
        yield Line("Each cycle", f"{business.name} +{income:,}{costs}")
    for order in orders:
        heading = "Each month" if order.kind == "care" else "Each cycle"
        yield Line(heading, f"{order.what} −{order.cost:,}")
    for contact in who.held("contact"):
        if not upkeep.StandingOrder("contact", contact.name, 0).slot.of(who):
            yield Line("Not retained", contact.name)


def warnings(campaign: Campaign) -> Iterator[str]:
    sheets = [campaign.party, *campaign.crew()]
    if percent := max(spike(campaign, who)[0] for who in campaign.crew() or sheets):
        until = max(spike(campaign, who)[1] for who in campaign.crew() or sheets)
        yield f"Prices are up by {percent}%, until day {until:,} at the latest."
    overdue = [
        f"{who}'s gear needs {listing(due)}."
        for who in sheets
        if (due := maintenance.due(campaign, who))
    ]
    yield from [*overdue, maintenance.NEGLECT] if overdue else ()
    for who in sheets:
        yield from _costs(campaign, who)
        yield from _decay(campaign, who)
    for who in sheets:
        if (exhaustion := who.stat("exhaustion")) >= STAGGERED:
            yield f"{who} is at Exhaustion {exhaustion}: {LADDER[min(exhaustion, 6)]}."


def _costs(campaign: Campaign, who: Character) -> Iterator[str]:
    settled = settled_to(campaign, who)
    day = cycle_end_after(campaign, settled)
    trade = [takings(campaign, who, business, day) for business in who.held("business")]
    orders = [
        it._replace(due=it.due_after(settled)) if it.kind == "care" else it
        for it, _ in upkeep.orders(campaign, who)
    ]
    income = sum(it for it, _ in trade)
    cost = sum(it for _, it in trade) + sum(it.cost for it in orders if it.due <= day)
    if income or cost:
        sums = [f"costs {who} {cost:,} credits"] if cost else []
        sums += [f"pays {income:,}" if cost else f"pays {who} {income:,} credits"] if income else []
        has = who.stat("credits")
        short = f" {who} has {has:,}, so not all of it can be paid." if has + income < cost else ""
        yield f"The cycle to day {day:,} {' and '.join(sums)}.{short}"
    for order in orders:
        if day < order.due <= horizon(campaign):
            yield f"On day {order.due:,}, {order.what} costs {who} {order.cost:,} credits."


def _decay(campaign: Campaign, who: Character) -> Iterator[str]:
    affordable = (it for it, _ in upkeep.orders(campaign, who) if it.cost <= who.stat("credits"))
    kept = {order.subject for order in affordable if order.kind == "faction"}
    for faction, loss in standing.decay_rates(campaign, who).items():
        contact = standing.last_contact(who, faction)
        if contact is not None and faction not in kept:
            day = standing.first_decay(campaign, contact, settled_to(campaign, who))
            if day <= horizon(campaign):
                yield (
                    f"{who}'s standing with {mention(faction)} decays by {loss} on day {day:,}, "
                    "unless there is contact."
                )
