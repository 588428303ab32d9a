"""The games that a campaign can be started in. These need no campaign, and so no actor."""

import inspect
from dataclasses import dataclass

from ledger.games import game_ids
from ledger.rulebook.rulebook import Rulebook
from ledger.text.names import match_word


@dataclass(frozen=True)
class ListedGame:
    id: str
    title: str
    blurb: str


@dataclass(frozen=True)
class DescribedGame(ListedGame):
    credit: str
    # A line about each, by name.
    actions: dict[str, str]


def list_games() -> list[ListedGame]:
    games = {it: Rulebook.of_game(it).game for it in game_ids()}
    return [ListedGame(key, it.title, it.blurb) for key, it in games.items()]


def describe_game(typed: str) -> DescribedGame:
    found = match_word(typed, game_ids(), "game")
    rules = Rulebook.of_game(found)
    actions = {
        name: (inspect.getdoc(it) or "").split("\n")[0] for name, it in rules.actions.items()
    }
    return DescribedGame(found, rules.game.title, rules.game.blurb, rules.game.credit, actions)
