"""An entry that was stored with no record of its reads is judged by all that it could have read."""

from collections.abc import Iterable, Iterator, Mapping, Set

from ledger.campaign import PARTY, Campaign
from ledger.campaign.reads import StatCell
from ledger.engine.decision import ACTION
from ledger.engine.fields import EVERYONE
from ledger.engine.traits import Trait
from ledger.events.outcome import Outcome
from ledger.events.reads import EVENT, LIFTED, NOTE, UNMOVED
from ledger.rulebook.rulebook import Rulebook


def lines_of(outcome: Outcome) -> list[str]:
    kinds = ((EVENT, outcome.events), (NOTE, outcome.notes), (LIFTED, outcome.lifted))
    return [f"{kind}{at}" for kind, lines in kinds for at in range(len(lines))]


def typed_words(value: object) -> set[str]:
    """The ids and the keys of stats are among these."""
    if isinstance(value, Mapping):
        return typed_words([*value, *value.values()])
    if isinstance(value, list | tuple):
        return {word for inner in value for word in typed_words(inner)}
    return {value} if isinstance(value, str) else set()


class PossibleReads:
    def __init__(self, today: Campaign, rules: Rulebook, private: Set[str]) -> None:
        self._today, self._rules, self._private = today, rules, private
        own = (*rules.built_in.stats, *rules.built_in.known_stats)
        self._of_the_game = {key for stat in own for key in (stat.key, f"max-{stat.key}")}
        self._in_homebrew: dict[str, tuple[set[str], set[str]]] = {}

    def sheets(self, words: Iterable[str]) -> set[str]:
        found = {word for word in words if word[:1] in ("c", "f") and word[1:2].isdecimal()}
        return found | ({it.id for it in self._today.roster()} if EVERYONE in words else set())

    def of(
        self, command: str, given: Mapping[str, object], outcome: Outcome
    ) -> Iterator[tuple[StatCell, list[str]]]:
        """As `unpacked` gives a record, for the private stats."""
        words = typed_words([*given.values()])
        named, told = self._homebrew(command)
        if self._rules.has(command, Trait.PASSES_TIME | Trait.ANSWER):
            stats = {*self._private}
        elif self._rules.has(command, Trait.ACTION):
            stats = words | (named or self._of_the_game)
            told = told if outcome.rolls else told | words
        else:
            # Setting a stat to what it is moves nothing, and says what it is.
            told = typed_words(given.get("stats"))
            stats = {*self._private} if outcome.lifted else told
        if not (stats := (stats | told) & self._private):
            return
        everyone = "everyone" in named or self._rules.has(command, Trait.PASSES_TIME)
        sheets = self.sheets({*words, *outcome.subjects(), *[EVERYONE] * everyone})
        sheets |= {PARTY} if named & {"party", "gm"} else set()
        lines = lines_of(outcome)
        for sheet in sheets:
            for stat in stats:
                yield (sheet, stat), [*lines, UNMOVED] if stat in told else lines

    def _homebrew(self, command: str) -> tuple[set[str], set[str]]:
        """The names that a homebrew action reaches, and those that its summary does."""
        if not (self._rules.homebrew and self._rules.has(command, Trait.ACTION)):
            return set(), set()
        if command not in self._in_homebrew:
            # The language is a big subsystem, which a campaign without homebrew never loads.
            from ledger.homebrew.files.reads import names_reached

            named, told = self._in_homebrew[command] = set[str](), set[str]()
            for file in self._rules.homebrew.values():
                written = file.written(command.removeprefix(ACTION))
                summaries = [it.get("summary") for it in written if isinstance(it, dict)]
                named |= names_reached(file, written)
                told |= names_reached(file, [it for it in summaries if it and "{" in it])
        return self._in_homebrew[command]
