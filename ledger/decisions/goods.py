"""What changes hands, a thing or an amount of a stat: reading it, wording it and moving it."""

from collections.abc import Mapping, Sequence
from typing import Any

from ledger.campaign import Character, Faction, Holding
from ledger.decisions.stats import check_is_stat, named_owners
from ledger.engine import effects
from ledger.engine.coins import purse_of, purses_with, read_in_coin
from ledger.engine.fields import EVERYONE, read_pairs, stat_key
from ledger.engine.invariants import check_is_stored
from ledger.engine.other_names import stat_called
from ledger.engine.play import Play
from ledger.engine.resolve import BadField, Resolver, check_is_a_number, find_stat, will_not_do
from ledger.engine.stacking import make_room
from ledger.engine.worth import spell_worth
from ledger.errors import BadInput
from ledger.messages.parts import command, either, own_text
from ledger.text.amounts import Amount, exact
from ledger.text.labels import bare_name
from ledger.text.names import NoMatch, fold, match

Owner = Character | Faction
_AN_AMOUNT = either("Write STAT=N.", "Pick a stat, and give an amount.")


def holdings_of(owners: Sequence[Owner]) -> list[Holding]:
    return [it for owner in owners if isinstance(owner, Character) for it in owner.held()]


def holds(owners: Sequence[Owner], name: str) -> bool:
    return any(isinstance(it, Character) and it.holding(name) for it in owners)


def read_thing(field: str, typed: str, owners: Sequence[Owner]) -> str:
    """The whole name of a thing that one of them holds."""
    for owner in owners:
        if isinstance(owner, Character) and (found := owner.holdings.named(typed)):
            return found[0].name
    names = {fold(it.name): it.name for it in reversed(holdings_of(owners))}.values()
    whose = f" on {owners[0].name}'s sheet" if len(owners) == 1 else ""
    try:
        if len(owners) == 1 and isinstance(owners[0], Faction):
            raise BadInput(
                f"{owners[0].name} is a faction, and holds no things.",
                _AN_AMOUNT,
                "faction-holds-nothing",
            )
        named: list[tuple[str, str]] = [(it, it) for it in sorted(names)]
        return match(typed, named, f"holding{whose} called", either("For an amount, write STAT=N."))
    except BadInput as error:
        raise BadField.of(field, error) from None


def read_sum(
    resolver: Resolver, field: str, typed: str, owners: Sequence[Owner], free: bool = False
) -> tuple[str, Amount]:
    """Reads STAT=N. With `free`, N may be 0."""
    name, equals, text = typed.rpartition("=")
    if not equals:
        raise BadField(
            field,
            f'''"{own_text(typed[:40])}" names no stat.''',
            either("Write STAT=N, such as gold=5.", "Pick a stat too."),
        )
    try:
        if purse := purse_of(resolver.rules, stat_key(name), owners):
            key, amount = purse.key, read_in_coin(purse, stat_key(name), text)
        else:
            key = _find_stat(resolver, name, owners)
            amount = resolver.rules.stat(key).read(text)
    except BadInput as error:
        raise BadField.of(field, error) from None
    except ValueError as error:
        raise BadField(
            field,
            will_not_do("amount", error),
            either(f"Write {own_text(name or 'STAT')}=N.", "Give a number."),
        ) from None
    if amount < 0 and free:
        what = "A price" if field == "price" else "An amount"
        raise BadField(field, f"{what} cannot be below 0.", "Leave out the minus.")
    if amount <= 0 and not free:
        hint = "Swap the names to move it the other way."
        raise BadField(field, "The amount must be more than 0.", hint)
    return key, amount


def read_price(
    resolver: Resolver, fields: dict[str, Any], name: str = "price", noun: str = ""
) -> dict[str, Any]:
    """The fields, with any price in the field `name` read as its stats are counted. `noun` is
    what errors call it, if it is typed without an option."""
    if name not in fields:
        return fields
    try:
        pairs = read_pairs(fields[name], str)
    except ValueError as error:
        option = "" if noun else f"--{name} "
        hint = either(f"Write STAT=N, such as {option}gold=5.", _AN_AMOUNT)
        raise BadField(name, will_not_do(name, error), hint) from None
    owners = named_owners(resolver, fields.get("paid_by") or fields.get("who") or EVERYONE)
    price: dict[str, Amount] = {}
    named = []
    for typed, text in pairs.items():
        key, amount = read_sum(resolver, name, f"{typed}={text}", owners, True)
        price[key] = exact(price.get(key, 0) + amount)
        named.append(typed if purses_with(resolver.rules, typed) else key)
    if not price or len(set(named)) < len(named):
        whole = f"The {noun}" if noun else f"A {name}"
        raise BadField(name, f"{whole} names each of its stats once.", _AN_AMOUNT)
    return {**fields, name: price}


def _find_stat(resolver: Resolver, typed: str, owners: Sequence[Owner]) -> str:
    """Of a stat that nobody has, everybody has 0. Only what looks like a slip is not found."""
    campaign, key = resolver.then, stat_called(resolver.rules, stat_key(typed), owners)
    check_is_a_number(resolver.rules, key, owners)
    check_is_stat(key)
    check_is_stored(resolver.rules, key)
    everyone: list[Owner] = [*campaign.characters.unordered(), *campaign.factions.unordered()]
    if key != stat_key(typed) or key in resolver.rules.known_stats:
        return key
    if any(key in it.stats for it in everyone):
        return key
    slip = None
    for among in (owners, everyone):
        try:
            return find_stat(campaign, resolver.rules, among, typed)
        except NoMatch as error:
            slip = slip or (error if error.data.get("near") else None)
    if slip:
        raise slip
    return key


def spell_things(count: int, name: str) -> str:
    return name if count == 1 else f"{name} ×{count:,}"


def spell_sum(play: Play, key: str, amount: Amount) -> str:
    return spell_worth(play.rules, {key: amount})


def spell_price(play: Play, price: Mapping[str, Amount], count: int = 1) -> str:
    return spell_worth(play.rules, {key: exact(it * count) for key, it in price.items()})


def sharers(play: Play, who: Sequence[str]) -> Sequence[Owner]:
    """`all` leaves secret characters out, as the other side's balance would count them."""
    return play.sharers(who) if EVERYONE in who else [play.campaign.bearer(it) for it in who]


def holder(owner: Owner) -> Character:
    if isinstance(owner, Faction):
        raise BadInput(
            f"{owner} is a faction, and holds no things.",
            f"{command('sell')} and {command('buy')} deal with those who have no sheet.",
            "faction-holds-nothing",
        )
    return owner


def require_funds(play: Play, who: Owner, key: str, amount: Amount) -> None:
    """A stat that has a least is guarded by that."""
    stat, has = play.rules.stat(key), who.amount(key)
    if stat.least is None:
        play.require(
            has >= amount,
            f"{who} has {spell_sum(play, key, has)}, not {stat.spell(amount)}.",
            code="too-little",
            stat=key,
            has=has,
            takes=amount,
        )


def receive(play: Play, taker: Character, held: Holding, count: int) -> None:
    """A thing keeps its kind, note, worth and other data as it changes hands."""
    name = bare_name(held.name, held.note)
    gain(play, taker, name, held.kind, count, held.note, held.data)


def gain(
    play: Play, who: Character, name: str, kind: str, count: int, note: str, data: dict[str, Any]
) -> None:
    """For a thing that is fully described, and so joins only those that are just like it."""
    name = make_room(play, who, name, kind, note, data)
    effects.give(play, who, name, kind, count, note, data or None)


def hand_over(play: Play, giver: Character, taker: Character, held: Holding, count: int) -> None:
    effects.take(play, giver, held, count)
    receive(play, taker, held, count)
