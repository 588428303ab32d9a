"""The registry of games: each package here is one, and exposes it as `GAME`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from ledger.errors import StoreError
from ledger.rules.game import Game
from ledger.rules.play import Play


@cache
def game_ids() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))


@cache
def load_game(game_id: str) -> Game[Play]:
    if game_id not in game_ids():
        raise StoreError(
            f'This campaign plays "{game_id}", a game that this version does not know.',
            "Upgrade Downtime.",
        )
    game: Game[Play] = import_module(f"{__name__}.{game_id}").GAME
    return game
