"""Reading the shop."""

from typing import TYPE_CHECKING, Unpack

from commands.service.viewing import Viewing, Viewpoint

if TYPE_CHECKING:
    from projections.history.why import Why
    from projections.state.shop import OnSale


class Shopping(Viewing):
    def shop(self, **viewpoint: Unpack[Viewpoint]) -> "list[OnSale]":
        from projections.state.shop import shop

        return shop(self.view(**viewpoint))

    def why_stock(self, thing: str, **viewpoint: Unpack[Viewpoint]) -> "Why":
        from projections.history.why import explain
        from projections.state.shop import find_ware

        view = self.view(**viewpoint)
        return explain(view, (find_ware(view, thing), "stock", None))
