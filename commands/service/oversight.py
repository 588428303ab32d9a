"""What a GM reads before revealing or correcting."""

from commands.service.base import UseCases
from commands.service.viewing import Viewing
from ledger.campaign import origin
from ledger.campaign.secrecy import players, unrevealed
from ledger.store.search import may_hold_secrets
from ledger.text.names import fold
from projections.history.entries import Teller, Telling


class Oversight(Viewing):
    @classmethod
    def of(cls, service: UseCases) -> "Oversight":
        return cls(service.ledger, service.actor)

    def secrets(self, before: int | None, limit: int) -> list[Telling]:
        """The entries that a reveal would take, newest first. One that is secret only because
        it concerns another is left out, as it goes public with that one."""
        self._require_gm("list the secrets")
        view = self.view()
        campaign, teller = view.campaign, Teller(view, sessions=False)
        hiding = {origin(it.id) for it in campaign.projects.all() if it.hidden_by}
        amended = (it.correction for it in teller.revision.corrections if it.correction)
        suspects = {it for said in amended if said.stamp.get("secret") for it in said.targets}
        found: list[Telling] = []
        for number in sorted(may_hold_secrets(view.history) | hiding | suspects, reverse=True):
            if len(found) == limit:
                break
            if before and number >= before:
                continue
            entry = view.history.entry(number)
            own = number in hiding or number in unrevealed(campaign, teller.outcome(entry).secret)
            if own and (told := teller.tell(entry)).stands:
                found.append(told)
        return found

    def require(self, doing: str) -> None:
        """For a form that only a GM could send."""
        self._require_gm(doing)

    def players(self) -> list[str]:
        """Those to whom a secret can be shown."""
        self._require_gm("reveal a secret")
        return sorted(players(self.view().campaign), key=fold)
