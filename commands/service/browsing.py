"""Reading a screenful at a time, as the cards that a page draws."""

from dataclasses import dataclass
from itertools import islice

from commands.service.permissions import may_answer, plays
from commands.service.viewing import Viewing
from ledger.campaign import PARTY, Character
from ledger.text.names import fold
from projections.export.page import cards
from projections.export.page.numbers import Numbers
from projections.history.entries import Telling
from projections.history.log import Filter, log
from projections.history.news import News, lately, news, with_changes
from projections.history.why import Why, explain
from projections.state.choices import Waiting, waiting
from projections.state.notes import Note, latest_notes
from projections.state.options import Options, options
from projections.state.sheets import party_sheet
from projections.state.threads import Hook, hook_of
from projections.view import View

# Of finished projects, and of resolved threads.
_LATEST = 6
# Of those that are still open.
PROJECTS_A_PAGE = 30


@dataclass
class Party:
    purse: cards.SheetCard | None
    projects: list[cards.ProjectCard]
    # How many more are open.
    older: int
    finished: list[cards.ProjectCard]
    factions: list[cards.FactionCard]
    threads: list[Hook]


class Browsing(Viewing):
    def own_sheets(self) -> list[cards.SheetCard]:
        """Those still in play come first."""
        view = self.view()
        return [cards.sheet_card(view, it, Numbers()) for it in self._own(view)]

    def sheet_card(self, who: str) -> tuple[cards.SheetCard, list[Note]]:
        view = self.view()
        character = view.find("character", who)
        card = cards.sheet_card(view, character, Numbers())
        return card, latest_notes(view, character)

    def prospects(self, who: str) -> Options | None:
        """None for someone who takes no actions, or for whom this actor cannot act."""
        view = self.view()
        character = view.find("character", who)
        return options(view, who, brief=True) if self._acts_for(character) else None

    def acts_for(self, who: str) -> bool:
        return self._acts_for(self.view().find("character", who))

    def _acts_for(self, character: Character) -> bool:
        allowed = self.actor.gm or plays(self.actor.name, character)
        return allowed and not character.retired and character.id != PARTY

    def own_choices(self) -> list[Waiting]:
        view = self.view()
        own = {it.id for it in self._own(view)}
        name, rules, today = self.actor.name, self.ledger.rules, view.today
        theirs = (it for it in today.choices.live() if it.who in own)
        open_to = {it.id for it in theirs if self.actor.gm or may_answer(name, rules, today, it)}
        return [waiting(view, it) for it in view.campaign.choices.live() if it.id in open_to]

    def characters(self, text: str = "") -> list[Character]:
        """By name, the retired last. `text` is part of a name or of a player's."""
        wanted = fold(text)
        found = self.view().campaign.roster()
        found = [it for it in found if wanted in fold(it.name) or wanted in fold(it.player)]
        return sorted(found, key=lambda it: (it.retired, fold(it.name)))

    def party(self, skipped: int = 0) -> Party:
        """With the newest open projects, after so many."""
        view = self.view()
        campaign, numbers = view.campaign, Numbers()
        finished = (it for it in campaign.projects.each(newest_first=True) if it.finished)
        latest = list(islice(finished, _LATEST))
        rest = list(campaign.projects.live())[::-1][max(skipped, 0) :]
        return Party(
            cards.sheet_card(view, campaign.party, numbers) if party_sheet(view) else None,
            cards.project_cards(view, rest[:PROJECTS_A_PAGE][::-1], numbers),
            len(rest[PROJECTS_A_PAGE:]),
            cards.project_cards(view, latest, numbers),
            cards.faction_cards(view, numbers),
            [hook_of(view, it) for it in campaign.threads.live()],
        )

    def news(self, after: int) -> News:
        """Of this actor's characters."""
        view = self.view()
        return news(view, {it.id for it in self._own(view)}, after)

    def lately(self) -> list[Telling]:
        view = self.view()
        return lately(view, {it.id for it in self._own(view)})

    def latest(
        self, limit: int, who: str | None = None, text: str | None = None, before: int | None = None
    ) -> list[Telling]:
        """Newest first."""
        view = self.view()
        found = [*log(view, Filter(who=who, words=text, before=before), limit)]
        return with_changes(view, found[::-1])

    def why_held(self, who: str, key: str) -> Why:
        """By its key, as a stat or a thing of another kind can have the same name."""
        view = self.view()
        return explain(view, (view.find("character", who).id, "holdings", key))

    def _own(self, view: View) -> list[Character]:
        own = (it for it in view.campaign.roster() if plays(self.actor.name, it))
        return sorted(own, key=lambda it: it.retired)
