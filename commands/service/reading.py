"""Reading a campaign, as far as the actor may see it.

Each projection is imported where it is used, so that a command loads only its own.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Unpack

from commands.service.viewing import Viewing, Viewpoint
from ledger.engine.decision import ACTION
from ledger.errors import BadInput

if TYPE_CHECKING:
    from commands.service.accounts import Difference, Findings, FullEntry, Tellings
    from projections.export.recap_messages import ChatRecap
    from projections.history.why import Why
    from projections.odds.chances import Odds
    from projections.state.options import Options
    from projections.state.projects import Tally
    from projections.state.rules import HomebrewText, RulesInUse
    from projections.state.schedules import Scheduled
    from projections.state.sheets import Crew, Sheet
    from projections.state.standings import Standings
    from projections.state.status import Status
    from projections.state.threads import Hook
    from projections.state.timeline import Timeline


class Reading(Viewing):
    def status(self, **viewpoint: Unpack[Viewpoint]) -> Status:
        from projections.state.status import status

        return status(self.view(**viewpoint))

    def sheet(self, who: str, **viewpoint: Unpack[Viewpoint]) -> Sheet:
        from projections.state.sheets import sheet

        return sheet(self.view(**viewpoint), who)

    def sheets(self, player: str | None = None, **viewpoint: Unpack[Viewpoint]) -> Crew:
        from projections.state.sheets import Crew, party_sheet, sheets

        view = self.view(**viewpoint)
        return Crew(sheets(view, player), party_sheet(view) if player is None else None)

    def options(self, who: str, **viewpoint: Unpack[Viewpoint]) -> Options:
        from projections.state.options import options

        return options(self.view(**viewpoint), who)

    def projects(self, unfinished: bool = False, **viewpoint: Unpack[Viewpoint]) -> list[Tally]:
        from projections.state.projects import projects

        return projects(self.view(**viewpoint), unfinished)

    def factions(self, **viewpoint: Unpack[Viewpoint]) -> list[Standings]:
        from projections.state.standings import factions

        return factions(self.view(**viewpoint))

    def threads(self, unresolved: bool = False, **viewpoint: Unpack[Viewpoint]) -> list[Hook]:
        from projections.state.threads import threads

        return threads(self.view(**viewpoint), unresolved)

    def schedules(self, **viewpoint: Unpack[Viewpoint]) -> list[Scheduled]:
        from projections.state.schedules import schedules

        return schedules(self.view(**viewpoint))

    def timeline(
        self, who: str | None = None, period: int | None = None, **viewpoint: Unpack[Viewpoint]
    ) -> Timeline:
        from projections.state.timeline import timeline

        return timeline(self.view(**viewpoint), period, who)

    def rules(self, **viewpoint: Unpack[Viewpoint]) -> RulesInUse:
        from projections.state.rules import rules

        return rules(self.view(**viewpoint))

    def homebrew(self, name: str, **viewpoint: Unpack[Viewpoint]) -> HomebrewText:
        from projections.state.rules import homebrew_text

        return homebrew_text(self.view(**viewpoint), name)

    def odds(
        self, action: str, fields: Mapping[str, object], **viewpoint: Unpack[Viewpoint]
    ) -> Odds:
        """`action` is "heal" or "do heal"."""
        from projections.odds.chances import odds

        return odds(self.view(**viewpoint), ACTION + action.removeprefix(ACTION), fields)

    def why(
        self,
        who: str | None = None,
        stat: str | None = None,
        *,
        project: str | None = None,
        faction: str | None = None,
        **viewpoint: Unpack[Viewpoint],
    ) -> Why:
        from projections.history.why import why

        return why(self.view(**viewpoint), who, stat, project=project, faction=faction)

    def log(
        self,
        *,
        who: str | None = None,
        project: str | None = None,
        faction: str | None = None,
        by: str | None = None,
        session: int | None = None,
        kind: str | None = None,
        text: str | None = None,
        player: str | None = None,
        period: int | None = None,
        before: int | None = None,
        limit: int | None = None,
        **viewpoint: Unpack[Viewpoint],
    ) -> Tellings:
        """Oldest first. With a limit, the latest that many."""
        from commands.service.accounts import Tellings
        from projections.history.log import Filter, log

        if limit is not None and limit < 1:
            raise BadInput(
                f"A limit of {limit} leaves no entry.",
                "Give 1 or more.",
                "bad-field",
                field="limit",
            )
        view = self.view(**viewpoint)
        only = Filter(who, project, faction, by, session, kind, text, player, period, before)
        return Tellings(view, log(view, only, limit))

    def show(self, entry: int, **viewpoint: Unpack[Viewpoint]) -> FullEntry:
        from commands.service.accounts import FullEntry
        from projections.history.replay import show

        view = self.view(**viewpoint)
        return FullEntry(view, show(view, entry))

    def replay(
        self,
        *,
        session: int | None = None,
        period: int | None = None,
        first: int | None = None,
        last: int | None = None,
        who: str | None = None,
        **viewpoint: Unpack[Viewpoint],
    ) -> Tellings:
        from commands.service.accounts import Tellings
        from projections.history.ranges import range_of
        from projections.history.replay import replay

        view = self.view(**viewpoint)
        start, end = range_of(view, session, period, first, last)
        return Tellings(view, replay(view, start, end, who), whole=True)

    def recap(
        self,
        *,
        session: int | None = None,
        period: int | None = None,
        who: str | None = None,
        **viewpoint: Unpack[Viewpoint],
    ) -> ChatRecap:
        """It is made to be posted, so even a GM gets the public's unless a player is named."""
        from projections.export.recap_messages import for_chat
        from projections.history.recap import recap

        if viewpoint.get("as_player") is None:
            viewpoint["public"] = True
        return for_chat(recap(self.view(**viewpoint), session, period, who))

    def diff(
        self, a: int | str, b: int | str | None = None, **viewpoint: Unpack[Viewpoint]
    ) -> Difference:
        """Without `b`, up to the viewpoint's own point."""
        from commands.service.accounts import Difference
        from projections.history.replay import diff

        new, old = self.view(**viewpoint), self.view(**viewpoint | {"at": a})
        if b is not None:
            new = self.view(**viewpoint | {"at": b})
        return Difference(old.last, new.last, diff(old, new))

    def audit(self, **viewpoint: Unpack[Viewpoint]) -> Findings:
        from commands.service.accounts import Findings
        from projections.history.audit import audit

        view = self.view(**viewpoint)
        return Findings(view, audit(view))
