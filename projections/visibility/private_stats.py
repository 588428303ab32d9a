"""Stats that their `visible` keeps from a viewer, and what gives one away.

Nothing of this is stored with an entry, so today's definition holds for all of history.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ledger.campaign import PARTY, Campaign, Entity, Schedule
from ledger.campaign.settings import StatDefinition
from ledger.engine.decision import ACTION
from ledger.engine.fields import EVERYONE
from ledger.engine.game import Stat
from ledger.events import RollMade, StatChanged, WoundsHealed
from ledger.events.outcome import Outcome
from ledger.messages.parts import mentioned, spell_out
from ledger.rulebook.rulebook import Rulebook
from ledger.text.names import fold

# These move a stat in passing, so only that step is hidden.
_PASSING = ("open", "close", "advance")
# What one side gains the other loses, so whoever sees one side knows the amount already.
_EXCHANGES = ("transfer", "split", "trade", "buy", "sell")
_MOVES = (StatChanged, WoundsHealed)


def private_levels(campaign: Campaign) -> dict[str, str]:
    """By stat, `owner` or `gm`. A maximum goes with its stat, unless it has a rule of its own."""
    rules = Rulebook.of(campaign)
    said = {key: it.visible for key, it in rules.known_stats.items() if it.visible != "all"}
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


class Reading(NamedTuple):
    """What one entry would give away."""

    # Whether all that may be shown of it is the public numbers that it moved.
    veiled: bool = False
    # Those whose hidden stats it moved or was worked out from.
    owners: frozenset[str] = frozenset()
    # Whether its dice would tell of one.
    dice: bool = False


HARMLESS = Reading()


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
        self._stats = {key: self._rules.stat(key) for key in self.levels}
        self._names = {key: _pattern(it) for key, it in self._stats.items()}
        # A maximum's names hold its stat's, so the shortest stems are enough for a first look.
        stems = {stem for it in self._stats.values() for stem in _stems(it)}
        self._stems = [it for it in stems if not any(it != part and part in it for part in stems)]
        self._in_rolls = {key for key, it in self._stats.items() if _sways_dice(it)}
        words = (
            rf"\b{re.escape(word)}\b" for it in self._stats.values() for word in it.words if word
        )
        self._values = re.compile("|".join([r"\d", *words]), re.IGNORECASE)
        self._in_homebrew: dict[str, tuple[set[str], list[str]]] = {}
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

    def quotes(self, text: str, about: Iterable[str] = ()) -> bool:
        """Whether it names a stat that is hidden for someone whom it mentions, or is `about`."""
        named = self._named(text)
        return bool(named) and bool(self._owners(named, [*mentioned(text), *about]))

    def tells(self, line: str, outcome: Outcome, reading: Reading) -> bool:
        """Of a note. In an entry that involves a hidden stat, any figure may be that stat's."""
        whom = {it for it in mentioned(line) if it[0] in "cf"}
        if reading.owners and (not whom or whom & reading.owners) and self._has_value(line):
            return True
        return bool(self._named(line)) and self.quotes(line, () if whom else outcome.subjects())

    def _has_value(self, text: str) -> bool:
        """A figure, or a word that a private stat's value goes by."""
        return bool(self._values.search(spell_out(text, lambda _: "")))

    def hides_schedule(self, schedule: Schedule) -> bool:
        whom = [it for it in mentioned(schedule.line) if it[0] in "cf"]
        whom += self._everyone(dict(schedule.given))
        owners = self._owners(self._named(schedule.line), whom)
        return bool(owners) and not (schedule.command in _EXCHANGES and owners < {*whom})

    def read(self, command: str, given: Mapping[str, object], outcome: Outcome) -> Reading:
        moved: dict[str, set[str]] = {}
        seen, rolls = set(), []
        for it in outcome.events:
            if type(it) in _MOVES:
                who, stat = vars(it)["who"], vars(it)["stat"]
                if stat in self.hidden(who):
                    moved.setdefault(stat, set()).add(who)
                else:
                    seen.add(stat)
            elif type(it) is RollMade:
                rolls.append(it)
        owners = frozenset(who for each in moved.values() for who in each)
        if command in _EXCHANGES and moved:
            return Reading(not seen.issuperset(moved), owners)
        if moved and command not in _PASSING:
            return Reading(True, owners, True)
        # Setting a stat to what it is moves nothing, and says what it is.
        if isinstance(stats := given.get("stats"), dict) and (keys := stats.keys() & self.levels):
            whom = [*outcome.subjects(), *self._everyone(given)]
            if told := self._owners(keys, whom):
                return Reading(True, told, True)
        if not (rolls or command.startswith(ACTION) or command in (*_PASSING, "choose")):
            return HARMLESS
        summary = outcome.summary
        if (
            self._named(summary)
            and self._has_value(summary)
            and self.quotes(summary, outcome.subjects())
        ):
            return Reading(True, owners, True)
        if not rolls and not outcome.notes and not outcome.lifted:
            return HARMLESS
        words = _words(given)
        used = self._used(command, words)
        for roll in rolls:
            used |= self._in_rolls | self._named(f"{roll.pool} {roll.working}")
        if used:
            owners |= self._owners(used, outcome.subjects().union(words, self._reads(command)[1]))
        return Reading(False, owners, bool(rolls)) if owners else HARMLESS

    def behind(self, given: Mapping[str, object], outcome: Outcome) -> list[str]:
        """The private stats for which an entry is veiled."""
        moves = (vars(it) for it in outcome.events if type(it) in _MOVES)
        moved = {it["stat"] for it in moves if it["stat"] in self.hidden(it["who"])}
        named = self.levels.keys() & _words(given) or self._named(outcome.summary)
        return sorted(moved or named or self.levels)

    def _used(self, command: str, words: list[str]) -> set[str]:
        """The private stats that an action's fields, or the homebrew that it comes from, name."""
        return {*self._reads(command)[0], *(self.levels.keys() & words)}

    def _reads(self, command: str) -> tuple[set[str], list[str]]:
        """The private stats that homebrew names for an action, and the sheets that it may read
        without being given them."""
        if not (self._rules.homebrew and command.startswith(ACTION)):
            return set(), []
        if command not in self._in_homebrew:
            from ledger.homebrew.files.reads import text_reached

            files, action = self._rules.homebrew.values(), command.removeprefix(ACTION)
            text = "\n".join(text_reached(it, action) for it in files)
            sheets = [PARTY] if re.search(r"\b(party|gm)\b", text) else []
            sheets += [it.id for it in self._today.roster()] if "everyone" in text else []
            self._in_homebrew[command] = self._named(text), sheets
        return self._in_homebrew[command]

    def sways(self, command: str, given: Mapping[str, object], pool: str) -> bool:
        """Whether the chances of an action hang on a hidden stat."""
        used = self._used(command, _words(given)) | self._in_rolls | self._named(pool)
        whom = [*_words(given), *self._everyone(given), *self._reads(command)[1]]
        return bool(self._owners(used, whom))

    def words(self) -> set[str]:
        """A stored entry that is veiled for a private stat has one of these in it."""
        found = {word for it in self._stats.values() for word in _spellings(it)}
        return {*found, *(it.lower() for it in found)}

    def _owners(self, keys: set[str], among: Iterable[str]) -> frozenset[str]:
        ids = (it for it in among if it[:1] in "cf" and _ID.fullmatch(it))
        return frozenset(it for it in ids if not keys.isdisjoint(self.hidden(it)))

    def _everyone(self, given: Mapping[str, object]) -> list[str]:
        return [it.id for it in self._today.roster()] if EVERYONE in _words(given) else []

    def _named(self, text: str) -> set[str]:
        text = text.lower()
        for stem in self._stems:
            if stem in text:
                return {key for key, name in self._names.items() if name.search(text)}
        return set()


_ID = re.compile(r"[cf]\d+(\..+)?")


def _sways_dice(stat: Stat) -> bool:
    """A die, a pool or a bonus that its game knows, which a roll may use without naming it."""
    return stat.whole and (stat.format != Stat.format or stat.rolled)


def _spellings(stat: Stat) -> set[str]:
    return {stat.key, stat.label, *(it.name for it in (stat.coins.coins if stat.coins else ()))}


def _stems(stat: Stat) -> set[str]:
    return {it.lower().removesuffix("s") or it.lower() for it in _spellings(stat)}


def _pattern(stat: Stat) -> re.Pattern[str]:
    """Any of its names, in the singular too: "1 Wound", "is wounded"."""
    stems = sorted(map(re.escape, _stems(stat)))
    return re.compile(rf"(?<![^\W\d])(?:{'|'.join(stems)})(?:s|ed)?\b")


def _words(given: Mapping[str, object]) -> list[str]:
    found = []
    for value in given.values():
        if isinstance(value, str):
            found.append(value)
        elif isinstance(value, (list, tuple, dict)):
            found += [it for it in value if isinstance(it, str)]
    return found
