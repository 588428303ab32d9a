"""Whose view a read is made from. Every read and export starts here."""

from typing import TypedDict

from commands.service.base import UseCases
from ledger.campaign.secrecy import GM, PUBLIC, Viewer, find_player
from ledger.errors import BadInput
from projections.view import View


class Viewpoint(TypedDict, total=False):
    """The keywords of `view`, which every read takes too."""

    at: int | str | None
    as_recorded: bool
    public: bool
    as_player: str | None


class Viewing(UseCases):
    def view(
        self,
        at: int | str | None = None,
        *,
        as_recorded: bool = False,
        public: bool = False,
        as_player: str | None = None,
    ) -> View:
        """A player gets their own, whatever they ask for. A GM may ask for anyone's."""
        viewer = self._viewer_for(public, as_player)
        return View(self.ledger, at, as_recorded=as_recorded, viewer=viewer)

    def _viewer_for(self, public: bool, player: str | None) -> Viewer:
        if not self.actor.gm:
            return Viewer.player(self.actor.name)
        if player is None:
            return PUBLIC if public else GM
        if public:
            raise BadInput(
                "A view is the public's or one player's, not both.", "Give --public or --as."
            )
        self.ledger.refresh()
        return Viewer.player(find_player(self.ledger.campaign, player))
