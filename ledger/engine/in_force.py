"""The rules in force, as far as a rule may consult them. `Rulebook` puts them together."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from ledger.campaign import PARTY, Campaign, Change, Character, Choice, Faction
from ledger.campaign.entity import Bearer
from ledger.engine.game import Game, HouseRule, P, Stat, Timetable
from ledger.text.amounts import Amount
from ledger.text.names import slug

Given = TypeVar("Given", contravariant=True)


class Asker(Protocol[Given]):
    """A decision, as far as the choices that it puts are concerned."""

    command: ClassVar[str]

    def given(self) -> dict[str, Any]: ...

    def decide(self, play: Given) -> str: ...

    def accept(self, play: Given, choice: Choice, picks: list[str]) -> None: ...

    def settle(self, play: Given, choice: Choice, picks: list[str]) -> None: ...


class Rules(ABC, Generic[P]):
    # The game with its homebrew, and without it.
    game: Game[P]
    built_in: Game[P]
    # The stats that every sheet shows, and those with all the others that are known by name.
    stats: dict[str, Stat]
    known_stats: dict[str, Stat]
    # As `stats`, for the party's sheet and for a faction's.
    party_stats: dict[str, Stat]
    faction_stats: dict[str, Stat]
    # The stats of words, which are in none of those.
    text_stats: dict[str, Stat]

    @abstractmethod
    def derived(self, campaign: Campaign, sheet: Bearer, key: str) -> Amount:
        """The value of a stat that is worked out from others."""

    @abstractmethod
    def formula(self, key: str) -> str:
        """A derived stat's expression."""

    @abstractmethod
    def inputs(self, key: str) -> list[str]:
        """The stats that a derived one comes from: `hunt`, or on another sheet `party.tier`."""

    @abstractmethod
    def fire(self, play: P, on: str, who: Character) -> None:
        """Sets off homebrew's triggers for a character or the party: open, close or add."""

    @abstractmethod
    def react(self, play: P, changes: list[Change]) -> None:
        """Carries out what follows from a decision's changes, such as a track filling."""

    @abstractmethod
    def decision(self, command: str) -> type[Asker[P]]:
        """The game's own version of a command."""

    @abstractmethod
    def period_closes(self, play: P) -> None:
        """Carries out what is scheduled for each period, once its days have passed."""

    @abstractmethod
    def as_stored(self, command: str, given: Mapping[str, Any]) -> Asker[P]:
        """A decision that an earlier entry has put by for later."""

    @abstractmethod
    def asker(self, choice: Choice) -> Asker[P]:
        """The decision that put a choice, and so knows what follows from the answer."""

    def timetables(self, play: P, who: Character | None, days: range) -> Iterable[Timetable]:
        return self.game.timetables(play, who, days)

    def stat(self, key: str) -> Stat:
        if known := self.known_stats.get(key) or self.text_stats.get(key):
            return known
        # A maximum is counted in the coins of its stat.
        twin = self.known_stats.get(key.removeprefix("max-"))
        label, coins = key.replace("-", " ").title(), twin.coins if twin else None
        return replace(self.game.other_stats, key=key, label=label, whole=False, coins=coins)

    @cached_property
    def other_names(self) -> dict[str, str]:
        """The key that each stands for. A stat's own name comes first, and a maximum follows its
        stat."""
        stats = self.text_stats | self.known_stats
        names = {name: key for key, it in stats.items() for name in it.also}
        names = {f"max-{name}": f"max-{key}" for name, key in names.items()} | names
        # A stat of words answers to its label too.
        names = {slug(it.label): key for key, it in self.text_stats.items()} | names
        return {name: key for name, key in names.items() if name not in stats}

    def usual_stats(self, sheet: Bearer) -> dict[str, Stat]:
        """Those that this kind of sheet shows even at 0."""
        if isinstance(sheet, Faction):
            return self.faction_stats
        return self.party_stats if sheet.id == PARTY else self.stats

    def value(self, campaign: Campaign, sheet: Bearer, key: str) -> Amount:
        """Of any stat, stored or derived."""
        known = self.known_stats.get(key)
        return self.derived(campaign, sheet, key) if known and known.derived else sheet.amount(key)

    def house_rule(self, key: str) -> HouseRule | None:
        return next((it for it in self.game.house_rules if it.key == key), None)

    def setting(self, campaign: Campaign, key: str) -> str:
        return next(rule for rule in self.game.house_rules if rule.key == key).value(campaign)
