"""Standings over time, sampled so that a chart costs the same however long history is."""

from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

from projections.history.telling import Telling
from projections.view import View

SAMPLES = 100
# One for each line of a chart. They stay apart for readers who confuse red and green.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#7A5CC7", "#8A8A8A")


class Course(NamedTuple):
    """One character's standing with one faction, at each of the sampled entries."""

    who: str
    colour: str
    values: list[int]


class Trends:
    """Give it each entry of a `replay`."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._step = -(-view.last // SAMPLES)
        self.entries = [*range(self._step, view.last, self._step), view.last]
        self._sessions: dict[int, int] = {}
        self._moves: dict[tuple[str, str | None], dict[int, int]] = defaultdict(dict)

    def note(self, told: Telling) -> None:
        is_moved = told.kind == "late" and not self._view.as_recorded
        place = self._view.history.entry(told.entry).place[0] if is_moved else told.entry
        sample = (place - 1) // self._step
        self._sessions[sample] = told.session
        for change in told.changes:
            who, field, faction = change.cell
            if field == "standings":
                self._moves[who, faction][sample] = change.after

    @property
    def sessions(self) -> list[int]:
        return self._carried(self._sessions)

    def courses(self, faction: str) -> list[Course]:
        """In a large crew, of those who stand highest or lowest."""
        crew = [it for it in self._view.campaign.characters.live() if it.standings]
        known = [it for it in crew if faction in it.standings]
        drawn = sorted(known, key=lambda it: -abs(it.standings[faction]))[: len(COLOURS)]
        # While the colours go round, each character keeps theirs from chart to chart.
        coloured = zip(crew if len(crew) <= len(COLOURS) else drawn, COLOURS, strict=False)
        return [
            Course(it.name, colour, self._carried(self._moves[it.id, faction]))
            for it, colour in coloured
            if faction in it.standings
        ]

    def _carried(self, known: dict[int, int]) -> list[int]:
        samples = range(len(self.entries))
        return list(accumulate(samples, lambda last, at: known.get(at, last), initial=0))[1:]
