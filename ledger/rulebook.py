"""The rules in force in one campaign: the core's commands, its game's, and its homebrew."""

from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from ledger.campaign import Campaign, Choice
from ledger.errors import BadInput
from ledger.game import Game, Stat
from ledger.games import load_game

if TYPE_CHECKING:
    from ledger.decision import Decision

ACTION = "do "


class Rulebook:
    def __init__(self, game: Game) -> None:
        self.game = game
        # The stats that every sheet shows.
        self.stats = {stat.key: stat for stat in game.stats}
        self.known_stats = self.stats | {stat.key: stat for stat in game.known_stats}

    @staticmethod
    def of(campaign: Campaign) -> "Rulebook":
        return Rulebook.of_game(campaign.table.game)

    @staticmethod
    @cache
    def of_game(game_id: str) -> "Rulebook":
        """With no id, the core's commands alone."""
        return Rulebook(load_game(game_id) if game_id else Game())

    @cached_property
    def decisions(self) -> dict[str, type["Decision"]]:
        from ledger.decisions import CORE

        return {kind.command: kind for kind in (*CORE, *self.game.decisions())}

    @property
    def actions(self) -> dict[str, type["Decision"]]:
        """What follows `do`."""
        decisions = self.decisions.items()
        return {name.removeprefix(ACTION): it for name, it in decisions if name.startswith(ACTION)}

    def decision(self, command: str) -> type["Decision"]:
        if command not in self.decisions:
            raise BadInput(
                f"This campaign has no command `{command}`.",
                "`downtime do --help` lists its actions.",
            )
        return self.decisions[command]

    def asker(self, choice: Choice) -> type["Decision"]:
        """The decision that put a choice, and so knows what follows from the answer."""
        return self.decision(choice.command)

    def stat(self, key: str) -> Stat:
        return self.known_stats.get(key) or replace(
            self.game.other_stats, key=key, label=key.replace("-", " ").title()
        )

    def setting(self, campaign: Campaign, key: str) -> str:
        default = next(rule.default for rule in self.game.house_rules if rule.key == key)
        return campaign.table.rules.get(key, default)
