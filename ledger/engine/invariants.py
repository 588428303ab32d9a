"""What must hold whatever the GM says, and the ranges of stats, which an override lifts."""

from typing import Any

from ledger import limits
from ledger.campaign import Campaign, Character, Faction
from ledger.campaign.character import record_key
from ledger.engine.game import Stat
from ledger.engine.in_force import Rules
from ledger.errors import BadInput, Refused
from ledger.events import Event, HoldingGained, StandingChanged, StatChanged
from ledger.text.names import listing


def check_invariants(campaign: Campaign, rules: Rules[Any], event: Event) -> None:
    # `getattr` is slow to fail on pydantic's classes.
    made = vars(event).get("id")
    for subject in event.subjects():
        if subject != made:
            campaign.entity(subject)
    event.check(campaign)
    if isinstance(event, HoldingGained | StandingChanged):
        _check_size(campaign, event)
    if isinstance(event, StatChanged):
        owner, stat = campaign.bearer(event.who), rules.stat(event.stat)
        value = owner.amount(event.stat) + event.by
        if not -limits.NUMBER <= value <= limits.NUMBER:
            raise BadInput(
                f"{owner}'s {stat.label} would pass the limit of 10^12 for a number.",
                "Give a smaller number.",
                "number-too-large",
                most=limits.NUMBER,
            )
        check_is_stored(rules, event.stat)
        if stat.least is not None and value < stat.least and event.by < 0 and not stat.debt:
            raise Refused(
                _too_little(owner, stat, event),
                f"{stat.label} stops at {stat.spell_value(stat.least)}.",
                "too-little",
                stat=stat.key,
                has=owner.amount(stat.key),
                takes=-event.by,
            )


def check_is_stored(rules: Rules[Any], key: str) -> None:
    if (stat := rules.known_stats.get(key)) and stat.derived:
        inputs = listing(rules.inputs(key), "or")
        raise BadInput(
            f"{stat.label} cannot be changed, as it is worked out: {rules.formula(key)}.",
            f"Change {inputs} instead." if inputs else "Leave it out.",
            "derived",
            stat=key,
        )


def _check_size(campaign: Campaign, event: HoldingGained | StandingChanged) -> None:
    owner = campaign.bearer(event.who)
    if isinstance(event, StandingChanged):
        value = owner.standings.get(event.faction, 0) + event.by
    else:
        held = campaign.character(event.who).holdings.get(record_key(event.name, event.kind))
        value = event.count + (held.quantity if held else 0)
    if abs(value) > limits.NUMBER:
        raise BadInput(
            f"That would take {owner} past the limit of 10^12 for a number.",
            "Give a smaller number.",
            "number-too-large",
            most=limits.NUMBER,
        )


def out_of_range(campaign: Campaign, rules: Rules[Any], event: StatChanged) -> str | None:
    """The refusal, if the event takes a stat past one of its game's bounds."""
    owner, stat = campaign.bearer(event.who), rules.stat(event.stat)
    value = owner.amount(event.stat) + event.by
    if stat.least is not None and value < stat.least and event.by < 0:
        return _too_little(owner, stat, event)
    if stat.most is not None and value > stat.most and event.by > 0:
        reached, most = stat.spell(value), stat.spell_value(stat.most)
        if stat.words:
            return f"{owner}'s {stat.label} goes no further than {most}."
        return f"{owner}'s {stat.label} would be {reached}; it stops at {most}."
    return None


def standing_out_of_range(
    campaign: Campaign, rules: Rules[Any], event: StandingChanged
) -> str | None:
    owner, (least, most) = campaign.bearer(event.who), rules.game.standing_bounds
    value = owner.standings.get(event.faction, 0) + event.by
    if (value < least and event.by < 0) or (value > most and event.by > 0):
        faction = campaign.faction(event.faction)
        span = f"{least:+,} to {most:+,}"
        return f"{owner} would stand at {value:+,} with {faction}; it runs from {span}."
    return None


def _too_little(owner: Character | Faction, stat: Stat, event: StatChanged) -> str:
    if stat.words:
        return f"{owner}'s {stat.label} goes no further than {stat.words[0]}."
    has, takes = stat.spell(owner.amount(stat.key)), stat.spell(-event.by)
    return f"{owner} has {has}{'' if stat.coins else f' {stat.label}'}, and this takes {takes}."
