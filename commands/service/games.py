"""The games that a campaign can be started in. These need no campaign, and so no actor."""

from ledger.engine.decision import ACTION
from ledger.errors import Refused
from ledger.games import game_ids, shipped_text
from ledger.messages.parts import command
from ledger.rulebook.rulebook import Rulebook
from ledger.rulebook.setup import Homebrew
from ledger.text.names import match_word
from projections.results import Result
from projections.state.rules import HomebrewText


class ListedGame(Result):
    id: str
    title: str
    blurb: str


class DescribedGame(ListedGame):
    credit: str
    # A line about each, by name.
    actions: dict[str, str]


def list_games() -> list[ListedGame]:
    games = {it: Rulebook.of_game(it).game for it in game_ids()}
    return [ListedGame(id=key, title=it.title, blurb=it.blurb) for key, it in games.items()]


def describe_game(typed: str) -> DescribedGame:
    found = match_word(typed, game_ids(), "game")
    rules = Rulebook.of_game(found)
    actions = {it: rules.help_of(ACTION + it).split("\n")[0] for it in rules.actions}
    game = rules.game
    return DescribedGame(
        id=found, title=game.title, blurb=game.blurb, credit=game.credit, actions=actions
    )


def shipped_file(typed: str) -> HomebrewText:
    """This release's file for a game that is written as one."""
    found = match_word(typed.removesuffix(".toml"), games_in_files(), "game with a file")
    return HomebrewText(name=found, toml=shipped_text(found) or "")


def newer_file(rules: Rulebook) -> Homebrew:
    """What `rules add` takes, to move a campaign to this release's version of its game."""
    if not (text := shipped_text(rules.game_id)):
        raise Refused(
            f"{rules.game.title} is not a file that ships with Downtime, so nothing is kept back.",
            f"{command('rules add')} replaces a file of your own.",
            "not-a-shipped-file",
        )
    if text == rules.sources.get(rules.game_id):
        raise Refused(
            f"This campaign already plays this release's {rules.game.title}.",
            "There is nothing to do.",
            "up-to-date",
        )
    return Homebrew(f"{rules.game_id}.toml", text)


def games_in_files() -> list[str]:
    return [it for it in game_ids() if shipped_text(it)]


def homebrew_schema() -> dict[str, object]:
    from ledger.homebrew.files.schema import json_schema

    return json_schema()
