"""The games that a campaign can be started in. These need no campaign, and so no actor."""

import inspect
from dataclasses import dataclass

from ledger.games import game_ids, load_game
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
    return [ListedGame(it, load_game(it).title, load_game(it).blurb) for it in game_ids()]


def describe_game(typed: str) -> DescribedGame:
    found = match_word(typed, game_ids(), "game")
    rules = Rulebook.of_game(found)
    actions = {
        name: (inspect.getdoc(it) or "").split("\n")[0] for name, it in rules.actions.items()
    }
    return DescribedGame(found, rules.game.title, rules.game.blurb, rules.game.credit, actions)
