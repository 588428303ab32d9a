"""Changes to stats that are given as dice: reading them for their stats, and rolling them."""

from collections.abc import Mapping, Sequence

from ledger.campaign import Character, Faction
from ledger.decisions.dice_amounts import DiceAmount, has_dice, read_dice_amount
from ledger.decisions.stats import read_amounts
from ledger.engine.coins import purse_of
from ledger.engine.fields import read_pairs
from ledger.engine.invariants import check_invariants, out_of_range
from ledger.engine.play import Play
from ledger.engine.resolve import BadField, Resolver, will_not_do
from ledger.errors import Refused
from ledger.events import StatChanged
from ledger.messages.parts import field
from ledger.text.amounts import Amount

Sheets = Sequence[Character | Faction]
_OVERSHOOT = "dice-could-overshoot"


def read_changes(
    resolver: Resolver, name: str, typed: object, owners: Sheets
) -> Mapping[str, Amount | str]:
    """As `read_amounts`, but dice are kept as their text."""
    try:
        pairs = read_pairs(typed, str)
    except ValueError:
        return read_amounts(resolver, name, typed, owners=owners)
    changes: dict[str, Amount | str] = {}
    numbers = dict(pairs)
    for key, text in pairs.items():
        if not has_dice(text):
            continue
        (stat_key,) = read_amounts(resolver, name, {key: 0}, owners=owners)
        stat = resolver.rules.stat(stat_key)
        # Where a stat is a die's size, `d2` is how a sheet writes 2.
        if stat.format.startswith("d") and text.strip("+- ")[1:].isdecimal():
            continue
        del numbers[key]
        try:
            dice = read_dice_amount(text)
            if not dice.coin and purse_of(resolver.rules, key, owners):
                dice = read_dice_amount(f"{text} {key}")
            stat.read(dice.worth(stat, 1))
        except ValueError as error:
            coins = f"Its coins are {stat.coins.told}." if stat.coins else ""
            raise BadField(name, will_not_do(name, f"for {key}, {error}"), coins) from None
        if stat_key in changes:
            raise _given_twice(name, stat_key)
        changes[stat_key] = dice.text
    amounts = read_amounts(resolver, name, numbers, owners=owners)
    if both := sorted(amounts.keys() & changes.keys()):
        raise _given_twice(name, both[0])
    return {**amounts, **changes}


def _given_twice(name: str, stat: str) -> BadField:
    cause = will_not_do(name, f"{stat} is given twice, and dice do not add up with other coins")
    return BadField(name, cause, "Give it in one coin.")


def roll_changes(
    play: Play, sheets: Sheets, dice: Mapping[str, DiceAmount]
) -> dict[tuple[str, str], Amount]:
    """By sheet and stat, in the order in which the table's faces are used."""
    rolls = {f"{stat}@{who.id}": (who, stat) for who in sheets for stat in dice}
    recorded = list(play.dice.recorded)
    if len(rolls) == len(recorded) == 1 and not play.is_scheduled:
        # An amend that names another character or stat keeps the one roll.
        rolls = dict(zip(recorded, rolls.values(), strict=True))
    for role, (who, stat) in rolls.items():
        with play.apart():
            _check_ends(play, who, stat, dice[stat], role)
    changes = {}
    for role, (who, stat) in rolls.items():
        with play.apart(), play.aside(who):
            # Reading the stat makes the roll as private as the stat is.
            who.amount(stat)
            total = play.roll(dice[stat].formula, who, role).total or 0
        changes[who.id, stat] = dice[stat].worth(play.rules.stat(stat), total)
    return changes


def _check_ends(
    play: Play, who: Character | Faction, key: str, dice: DiceAmount, role: str
) -> None:
    """A refusal after the roll would be a free second try, so the worst is tried first."""
    stat = play.rules.stat(key)
    try:
        ends = [dice.worth(stat, total) for total in dice.formula.span]
    except ValueError:
        raise Refused(
            f"{stat.label} has no coin called {dice.coin}.",
            "Give the amount in another coin.",
            "no-such-coin",
            stat=key,
        ) from None
    for by in ends if play.could_roll_again(role) else ():
        event = StatChanged(who=who.id, stat=key, by=by)
        could = f"{dice} could come to {stat.spell(by, signed=True)}."
        instead = f"roll at the table and give {field('dice')}"
        try:
            check_invariants(play.campaign, play.rules, event)
        except Refused as error:
            advice = f"Use smaller dice, or {instead}."
            raise Refused(f"{could} {error.cause}", advice, _OVERSHOOT, stat=key) from None
        if not play.override and (refusal := out_of_range(play.campaign, play.rules, event)):
            play.require(False, f"{could} {refusal}", instead, code=_OVERSHOOT, stat=key)
