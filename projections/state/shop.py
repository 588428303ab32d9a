"""What the shop sells."""

from ledger.campaign import origin
from ledger.campaign.ware import Ware
from ledger.engine.worth import spell_worth
from ledger.messages.parts import command
from ledger.text.names import fold, match
from projections.results import Quantity, Result
from projections.view import View


class OnSale(Result):
    name: str
    kind: str
    # What one costs, by stat and in words.
    price: dict[str, Quantity]
    costs: str
    # None if it never runs out.
    stock: int | None
    # The least level of whoever buys it, if it has one.
    level: int | None
    note: str
    entry: int
    secret: bool


def shop(view: View) -> list[OnSale]:
    wares = sorted(view.campaign.registers["w"].live(), key=lambda it: fold(it.name))
    return [_on_sale(view, it) for it in wares]


def find_ware(view: View, typed: str) -> str:
    """Its id. One that has left the shop is found too, unless another has taken its name."""
    register = view.campaign.registers["w"]
    newest = {fold(it.name): it for it in [*register.all(), *register.live()]}
    named = ((it.name, str(it.id)) for it in newest.values())
    return match(typed, named, "ware", f"{command('shop')} lists them.")


def _on_sale(view: View, ware: Ware) -> OnSale:
    return OnSale(
        name=ware.name,
        kind=ware.kind,
        price=ware.cost,
        costs=spell_worth(view.rules, ware.cost),
        stock=ware.stock if ware.limited else None,
        level=ware.level or None,
        note=view.say(ware.note),
        entry=origin(ware.id),
        secret=view.is_secret(ware.secret),
    )
