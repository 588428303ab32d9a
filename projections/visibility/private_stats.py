"""Stats that their `visible` keeps from a viewer, and what gives one away.

An entry records the stats that it read, and not who may see them, so today's definition holds for
all of history.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ledger.campaign import PARTY, Campaign, Entity, Schedule
from ledger.campaign.reads import StatCell
from ledger.campaign.settings import StatDefinition
from ledger.engine.traits import Trait
from ledger.events import DetailChanged, StatChanged
from ledger.events.outcome import Outcome
from ledger.events.reads import UNMOVED, unpacked
from ledger.rulebook.rulebook import Rulebook
from ledger.text.names import fold
from projections.visibility.possible_reads import PossibleReads, typed_words


def private_levels(campaign: Campaign) -> dict[str, str]:
    """By stat, `owner` or `gm`. A maximum goes with its stat, unless it has a rule of its own."""
    rules = Rulebook.of(campaign)
    stats = rules.known_stats | rules.text_stats
    said = {key: it.visible for key, it in stats.items() if it.visible != "all"}
    for key, definition in campaign.settings.defined.items():
        if visible := StatDefinition(*definition).visible:
            said[key] = visible
    levels = {f"max-{key}": it for key, it in said.items()} | said
    levels = {key: it for key, it in levels.items() if it != "all"}
    return _with_derived(rules, levels) if levels else levels


def _with_derived(rules: Rulebook, levels: dict[str, str]) -> dict[str, str]:
    """A derived stat is as private as the most private of those that it comes from."""
    inputs = {key: rules.inputs(key) for key, it in rules.known_stats.items() if it.derived}
    before = None
    while levels != before:
        before = dict(levels)
        for key, paths in inputs.items():
            for whose, _, stat in (it.rpartition(".") for it in paths):
                if (level := levels.get(stat)) and levels.get(key) != "gm":
                    # Whoever owns a character owns the party too, but not the other characters.
                    own = not whose or (whose == "party" and key not in rules.faction_stats)
                    levels[key] = level if own else "gm"
    return levels


class GivenAway(NamedTuple):
    """What one entry would give away."""

    # The private stats for which all that may be shown of it is the public numbers that it moved.
    veiled_for: frozenset[str] = frozenset()
    # The lines that were worked out from a hidden stat, as `Outcome.reads` names them.
    lines: frozenset[str] = frozenset()


HARMLESS = GivenAway()


class PrivateStats:
    def __init__(
        self,
        today: Campaign,
        player: str | None,
        find: Callable[[str], Entity | None],
        player_of: Callable[[Entity], str],
    ) -> None:
        self._today, self._player, self._find, self._player_of = today, player, find, player_of
        self._rules = Rulebook.of(today)
        self.levels = private_levels(today)
        self._possible = PossibleReads(today, self._rules, self.levels.keys())
        self._hidden: dict[str, frozenset[str]] = {}

    def hidden(self, subject: str) -> frozenset[str]:
        """The stats of a character, the party or a faction that the viewer may not see."""
        if subject not in self._hidden:
            keys = self.levels if subject[0] in "cf" else {}
            owns = bool(keys) and self._owns(subject)
            self._hidden[subject] = frozenset(it for it in keys if keys[it] == "gm" or not owns)
        return self._hidden[subject]

    def _owns(self, subject: str) -> bool:
        if not self._player:
            return False
        if subject == PARTY:
            return any(self._owns(it.id) for it in self._today.roster())
        entity = self._today.peek(subject) or self._find(subject)
        if subject[0] == "f":
            owner = getattr(entity, "owner", None)
            return owner is not None and owner[0] == "c" and self._owns(owner)
        return entity is not None and fold(self._player_of(entity)) == fold(self._player)

    def hides_any(self, cells: Iterable[StatCell]) -> bool:
        return any(stat in self.hidden(sheet) for sheet, stat in cells)

    def scheduled(self, schedule: Schedule) -> frozenset[str]:
        """The stats that its command names, and that are hidden for someone whom it concerns."""
        words = typed_words(dict(schedule.given))
        sheets = self._possible.sheets(words)
        hidden = [self.hidden(sheet) & words for sheet in sheets]
        if any(hidden) and not all(hidden) and self._rules.has(schedule.command, Trait.EXCHANGE):
            return frozenset()
        return frozenset().union(*hidden)

    def read(self, command: str, given: Mapping[str, object], outcome: Outcome) -> GivenAway:
        reads = outcome.reads
        record = self._possible.of(command, given, outcome) if reads is None else unpacked(reads)
        moves = (it for it in outcome.events if isinstance(it, StatChanged | DetailChanged))
        moved = {(it.who, it.stat) for it in moves}
        lines: set[str] = set()
        for (sheet, stat), behind in record:
            if UNMOVED in behind:
                moved.add((sheet, stat))
            if stat in self.hidden(sheet):
                lines.update(behind)
        unseen = {(sheet, stat) for sheet, stat in moved if stat in self.hidden(sheet)}
        if not (unseen or lines):
            return HARMLESS
        stats = {stat for _, stat in unseen}
        if stats and self._rules.has(command, Trait.PASSES_TIME):
            # It moves them in passing, so only those steps are hidden.
            stats = set()
        elif stats and self._rules.has(command, Trait.EXCHANGE):
            # Whoever sees one side knows the amount already.
            stats -= {stat for _, stat in moved - unseen}
        return GivenAway(frozenset(stats), frozenset(lines))
