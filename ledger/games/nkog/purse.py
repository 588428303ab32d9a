"""Paying from two purses, the temporary one first."""

from ledger.campaign import Character
from ledger.engine import effects
from ledger.engine.play import Charge, Play

TEMPORARY = "temporary-coin"


def require_coin(play: Play, who: Character, price: int, what: str) -> None:
    """`what` begins the refusal."""
    has = who.stat(TEMPORARY) + max(who.stat("coin"), 0)
    play.require(
        price <= has,
        f"{what} costs {price:,} coin, and {who} has {has:,}.",
        code="cannot-afford",
        stat="coin",
        price=price,
        has=has,
    )


def pay(play: Play, who: Character, price: int, what: str, reason: str = "") -> str:
    """Returns the purse that the last coin came from, if it cost any."""
    if not play.override:
        require_coin(play, who, price, what)
    # One price, whichever purse it comes from by then.
    play.charges.append(Charge(who.id, "coin", price))
    temporary = min(price, who.stat(TEMPORARY))
    effects.change_stat(play, who, TEMPORARY, -temporary, reason)
    effects.change_stat(play, who, "coin", temporary - price, reason)
    return "coin" if price > temporary else TEMPORARY if price else ""
