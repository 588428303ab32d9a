"""The steps that rules are made of. Each emits events through a `Play`."""

from typing import Any, TypeVar

from pydantic import BaseModel

from ledger import events, limits
from ledger.campaign import (
    PARTY,
    Character,
    Condition,
    Entity,
    Faction,
    Holding,
    Project,
    ProjectStatus,
    Thread,
)
from ledger.campaign.bank import LAPSING, can_spend, has_bank
from ledger.campaign.character import record_key
from ledger.campaign.entity import Bearer
from ledger.campaign.slots import Slot
from ledger.engine.play import Charge, Play
from ledger.engine.stacking import make_room, namesakes
from ledger.engine.worth import total_worth, worth_of
from ledger.errors import BadInput, Refused
from ledger.messages.parts import command
from ledger.text.amounts import Amount, exact
from ledger.text.names import counted, listing

T = TypeVar("T")


def require_period(play: Play) -> None:
    play.require(
        play.settings.in_period,
        "No downtime period is open.",
        f"start one with {command('open')}",
        code="no-period",
    )


def require_present(play: Play, who: Character) -> None:
    play.require(not who.retired, who.gone, code="retired")
    play.require(
        not who.away,
        f"{who} is away.",
        f"bring them back with {command('character back', {'who': who})}",
        code="away",
    )


def spend(play: Play, who: Character, count: int = 1) -> None:
    """Takes actions, or days in a game that counts days, from this period's budget or the bank."""
    if who.id == PARTY:
        raise Refused(
            "The party takes no actions.", "Name a character.", "not-for-the-party", field="who"
        )
    if not (bank := has_bank(play.campaign)):
        require_period(play)
    require_present(play, who)
    unit = play.rules.game.budget
    left = getattr(who, unit)
    if left < count:
        if can_spend(play.campaign) and not who.retired and not who.away:
            play.require(
                False,
                _short(who, unit, left, count),
                _MORE_BANKED if bank else _MORE_TIME,
                code="no-budget",
                unit=unit,
                left=left,
                takes=count,
                entries=who.spent,
            )
        change_budget(play, who, count - left, "allowed by override")
    if count:
        play.charges.append(Charge(who.id, unit, count, budget=True))
        spent = events.DaysSpent if unit == "days" else events.ActionSpent
        play.emit(spent(who=who.id, by=-count))
        _take_lapsing_first(play, who, count)


def _take_lapsing_first(play: Play, who: Character, count: int) -> None:
    if lapsing := LAPSING.of(who):
        remember(play, who, LAPSING, max(lapsing - count, 0) or None)


_MORE_TIME = f"start the next period with {command('open')}, give more with {command('grant')}"
_MORE_BANKED = f"let days pass with {command('advance')}, give more with {command('grant')}"


def _short(who: Character, unit: str, left: int, count: int) -> str:
    entries = "entry" if len(who.spent) == 1 else "entries"
    spent = f" (spent in {entries} {listing(who.spent)})" if who.spent else ""
    if left:
        return f"{who} has {counted(left, unit[:-1])} left{spent}, and this takes {count}."
    return f"{who} has no downtime {unit} left{spent}."


def change_budget(play: Play, who: Character, by: int, reason: str = "") -> None:
    if by:
        changed = events.DaysChanged if play.rules.game.budget == "days" else events.ActionsChanged
        play.emit(changed(who=who.id, by=by, reason=reason))
    if by < 0:
        _take_lapsing_first(play, who, -by)


def forfeit_budget(play: Play, who: Character, reason: str) -> None:
    """Takes what is left of the period's budget. Banked days stay."""
    left = getattr(who, play.rules.game.budget)
    if has_bank(play.campaign):
        left = min(left, LAPSING.of(who, 0))
    change_budget(play, who, -left, reason)


def change_stat(play: Play, who: Bearer, stat: str, by: Amount, reason: str = "") -> None:
    """Give a `reason` where the entry's summary would not explain this row of `why`."""
    play.may_move(who, stat)
    if by:
        play.emit(events.StatChanged(who=who.id, stat=stat, by=exact(by), reason=reason))


def set_stat(play: Play, who: Bearer, stat: str, to: Amount, reason: str = "") -> None:
    play.may_move(who, stat)
    if stat not in who.stats or to != who.amount(stat):
        play.emit(
            events.StatChanged(
                who=who.id, stat=stat, by=exact(to - who.amount(stat)), reason=reason
            )
        )


def pay(play: Play, who: Bearer, stat: str, price: Amount, what: str, reason: str = "") -> None:
    """Refuses with the price and the balance. `what` begins that sentence."""
    shown, has = play.rules.stat(stat), who.amount(stat)
    label = shown.label
    if price > max(has, 0) and not play.override:
        # A label may be a plural, and no rule gives its singular: Favors, Supplies, Stress.
        if shown.coins:
            refusal = f"{what} costs {shown.spell(price)}, and {who} has {shown.spell(has)}."
        elif price == 1 and label.endswith("s"):
            refusal = f"{what} costs 1, and {who} has {has:,} {label}."
        else:
            refusal = f"{what} costs {price:,} {label}, and {who} has {has:,}."
        play.require(False, refusal, code="cannot-afford", stat=stat, price=price, has=has)
    play.charges.append(Charge(who.id, stat, price))
    change_stat(play, who, stat, -price, reason)


def give(
    play: Play,
    who: Character,
    name: str,
    kind: str = "item",
    count: int = 1,
    note: str = "",
    data: dict[str, Any] | None = None,
) -> None:
    """With no note, it is more of what they hold by that name."""
    if held := next(iter(namesakes(play, who, name, kind)), None):
        is_hidden = play.is_secret(held) and not play.secret
        if (note != held.note and (note or is_hidden)) or (is_hidden and worth_of(held)):
            name = make_room(play, who, name, kind, note, data or {}, relabel=False)
        elif record_key(name, kind) not in who.holdings:
            name = held.name
    held = who.holdings.get(key := record_key(name, kind))
    play.emit(
        events.HoldingGained(who=who.id, name=name, kind=kind, count=count, note=note, data=data)
    )
    if max(total_worth([who.holdings[key]]).values(), default=0) > limits.NUMBER:
        raise BadInput(
            f"The worth of {name} would pass the limit of 10^12 for a number.",
            "Give a smaller count or worth.",
            "number-too-large",
            most=limits.NUMBER,
        )
    if (
        held
        and play.is_secret(held)
        and not (play.is_secret(who) or play.is_secret(who.holdings[key]))
    ):
        play.warnings.append(
            f"{who} had {held.quantity:,} of {held.name} in secret, which players now see in the "
            f"count. {hiding(play.entry)} hides it again."
        )


def hiding(entry: int) -> str:
    return command("amend", {"entry": entry, "fields": {"secret": "yes"}})


def find_holding(who: Character, name: str, kind: str | None = None) -> Holding:
    if (holding := who.holding(name, kind)) is None:
        raise Refused(
            f'{who} has no {kind or "holding"} "{name}".',
            f"See {command('sheet', {'who': who})}.",
            "not-held",
        )
    labels = [it.name for it in who.holdings.known_as(name, kind) if it.secret == holding.secret]
    if len(labels) > 1 and not who.holdings.named(name, kind):
        error = Refused(f'"{name}" could be {listing(labels, "or")}.', "Say which.", "ambiguous")
        error.secret = tuple(holding.secret)
        raise error
    return holding


def take(play: Play, who: Character, holding: Holding, count: int = 1) -> None:
    play.draw_on(holding)
    play.emit(events.HoldingLost(who=who.id, name=holding.name, kind=holding.kind, count=count))


def add_condition(
    play: Play,
    who: Character,
    name: str,
    kind: str = "condition",
    note: str = "",
    data: dict[str, Any] | None = None,
) -> None:
    play.emit(events.ConditionAdded(who=who.id, name=name, kind=kind, note=note, data=data))


def find_condition(play: Play, who: Character, name: str) -> Condition:
    if (condition := who.condition(name)) is None:
        see = f"See {command('sheet', {'who': who})}."
        raise Refused(
            f"{who} does not have the condition {name}.", see, "no-such-condition", name=name
        )
    play.draw_on(condition)
    return condition


def remove_condition(play: Play, who: Character, condition: Condition) -> None:
    play.draw_on(condition)
    play.emit(events.ConditionRemoved(who=who.id, name=condition.name, kind=condition.kind))


def change_standing(
    play: Play, who: Character, faction: Faction, by: int, reason: str = ""
) -> None:
    if by:
        play.emit(events.StandingChanged(who=who.id, faction=faction.id, by=by, reason=reason))


def start_project(
    play: Play,
    name: str,
    target: int,
    owner: Bearer | None = None,
    kind: str = "",
    note: str = "",
    role: str = "",
) -> Project:
    made, owner_id = play.new_id("p", role), owner.id if owner else None
    play.emit(
        events.ProjectStarted(
            id=made, name=name, target=target, owner=owner_id, kind=kind, note=note
        )
    )
    return play.campaign.project(made)


def require_unfinished(project: Project) -> None:
    if project.finished:
        raise Refused(
            f"{project} is {project.status}.",
            f"{command('project reopen', {'project': project})} takes it up again.",
            "project-finished",
            status=project.status,
        )


def require_workable(play: Play, project: Project, who: Bearer) -> None:
    """Call it before the roll."""
    play.require(
        project.status == "open",
        f"{project} is {project.status}, at {project.progress} of {project.target}.",
        f"take it up again with {command('project reopen', {'project': project})}",
        code="project-not-open",
        status=project.status,
    )
    if project.owner not in (None, who.id):
        owner = play.campaign.bearer(project.owner or "")
        whose = f"{owner}'s clock" if isinstance(owner, Faction) else f"personal to {owner}"
        play.require(False, f"{project} is {whose}.", code="not-their-project", tells_of=[owner])


def advance_project(
    play: Play, project: Project, by: int, who: Character | None = None, reason: str = ""
) -> int:
    """Stops at the target, and returns what was left over."""
    step = min(by, project.remaining)
    if step:
        contributor = who.id if who else None
        play.emit(
            events.ProjectAdvanced(project=project.id, by=step, who=contributor, reason=reason)
        )
        if not project.remaining and not project.finished:
            play.rules.game.project_filled(play, project)
    return by - step


def set_status(play: Play, project: Project, status: ProjectStatus) -> None:
    if project.status != status:
        play.emit(events.ProjectStatusChanged(project=project.id, status=status))


def open_thread(
    play: Play, text: str, who: Character | None = None, kind: str = "", role: str = ""
) -> Thread:
    """An entry that may open several threads gives each but one a `role`."""
    made = play.new_id("t", role)
    play.emit(events.ThreadOpened(id=made, text=text, kind=kind, who=who.id if who else None))
    return play.campaign.thread(made)


def remember(play: Play, entity: Entity, slot: Slot[T], value: T | None) -> None:
    """None forgets. A tuple is recorded even when unchanged, and takes this entry's secrecy."""
    stored = value.model_dump(mode="json") if isinstance(value, BaseModel) else value
    memo = slot.memo(entity)
    if (memo and memo.value) != stored:
        play.emit(events.Remembered(subject=entity.id, key=slot.key, value=stored))
