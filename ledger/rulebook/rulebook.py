"""The rules in force in one campaign: the core's commands, its game's, and its homebrew."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache, cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from ledger.campaign import Campaign, Character, Choice
from ledger.campaign.settings import StatDefinition
from ledger.campaign.slots import Slot
from ledger.decisions import COMMANDS
from ledger.errors import BadInput
from ledger.games import load_game
from ledger.rulebook.catalog import Catalog, loaders
from ledger.rules.decision import Decision
from ledger.rules.game import Game, Stat, Timetable
from ledger.rules.in_force import Rules
from ledger.rules.play import Play
from ledger.rules.resolve import validated

if TYPE_CHECKING:
    from ledger.homebrew.pack import Pack

ACTION = "do "
# Where a waiting choice keeps the homebrew that asked it, once that has been replaced.
ASKED_UNDER = Slot("homebrew", list[str])

_SETUP = {"init": "setup.Init", "rules set": "setup.SetRules", "rules add": "setup.AddRules"}
# What a player may ask for, beside the actions.
_PLAY = ("buy", "choose", "note", "sell", "split", "take", "trade", "transfer")

# Each homebrew file in force: its name, and its text.
Sources = tuple[tuple[str, str], ...]
Defined = tuple[tuple[str, StatDefinition], ...]


class Rulebook(Rules[Play]):
    def __init__(self, game_id: str, sources: Sources = (), defined: Defined = ()) -> None:
        self.game_id, self.sources = game_id, dict(sources)
        self.game = load_game(game_id) if game_id else Game()
        self.homebrew: dict[str, Pack] = {}
        self.stats = {stat.key: stat for stat in self.game.stats}
        for name, text in sources:
            self._take_in(name, text)
        self.known_stats = self.stats | {stat.key: stat for stat in self.game.known_stats}
        for key, definition in defined:
            plain = Stat(key, self.stat(key).label, whole=False)
            self.known_stats[key] = self.known_stats.get(key, plain).defined_as(definition)
        self.stats = {key: self.known_stats[key] for key in self.stats}

    def _take_in(self, name: str, text: str) -> None:
        from ledger.homebrew.pack import load

        pack = self.homebrew[name] = load(text)
        self.stats |= {key: stat.as_stat(key) for key, stat in pack.stats.items()}
        if pack.game:
            self.game = copy(self.game)
            self.period_days, self.period_actions = pack.game.days or 0, pack.game.actions or 0
            self.game.title = pack.game.title or self.game.title
            self.game.budget = "days" if pack.game.days else "actions"

    @staticmethod
    def of(campaign: Campaign) -> "Rulebook":
        """Cheap enough to call for every event: a text is hashed once, and parsed once."""
        settings = campaign.settings
        if not settings.homebrew and not settings.defined:
            return Rulebook.of_game(settings.game)
        sources = sorted((name, memo.value["toml"]) for name, memo in settings.homebrew.items())
        defined = (
            (key, StatDefinition(*settings.defined[key])) for key in sorted(settings.defined)
        )
        return _with_homebrew(settings.game, tuple(sources), tuple(defined))

    @staticmethod
    @cache
    def of_game(game_id: str) -> "Rulebook":
        """With no id, the core's commands alone."""
        return Rulebook(game_id)

    def without(self, name: str) -> "Rulebook":
        sources = tuple(source for source in self.sources.items() if source[0] != name)
        return _with_homebrew(self.game_id, sources)

    @cached_property
    def decisions(self) -> Catalog:
        found = loaders("ledger.rulebook", _SETUP) | loaders("ledger.decisions", COMMANDS)
        found |= loaders(type(self.game).__module__, self.game.commands)
        for name, pack in self.homebrew.items():
            from ledger.homebrew.pack import command

            text = self.sources[name]
            found |= {ACTION + key: partial(command, name, text, key) for key in pack.actions}
        return Catalog(found)

    @property
    def actions(self) -> Catalog:
        """What follows `do`."""
        return self.decisions.under(ACTION.strip())

    def decision(self, command: str) -> type[Decision]:
        if command not in self.decisions:
            raise BadInput(
                f"This campaign has no command `{command}`.",
                "`downtime do --help` lists its actions.",
            )
        return self.decisions[command]

    def is_play(self, command: str) -> bool:
        """Whether a player may ask for it."""
        if command not in self.decisions:
            return False
        plays = command in _PLAY or command.startswith(ACTION)
        return plays and not self.decision(command).gm_only

    def as_stored(self, command: str, given: Mapping[str, Any]) -> Decision:
        return validated(self.decision(command), given)

    def timetables(self, play: Play, who: Character | None, days: range) -> Iterable[Timetable]:
        from ledger.decisions.schedules.falling_due import deadlines, schedules

        yield from super().timetables(play, who, days)
        yield schedules(play, who, days)
        if who is None:
            yield deadlines(play, days)

    def period_closes(self, play: Play) -> None:
        from ledger.decisions.schedules.falling_due import period_closes

        period_closes(play)

    def asker(self, choice: Choice) -> Decision:
        source = ASKED_UNDER.of(choice)
        rules = _with_homebrew(self.game_id, ((source[0], source[1]),)) if source else self
        return rules.as_stored(choice.command, choice.given)


@lru_cache(maxsize=32)
def _with_homebrew(game_id: str, sources: Sources, defined: Defined = ()) -> Rulebook:
    return Rulebook(game_id, sources, defined)
