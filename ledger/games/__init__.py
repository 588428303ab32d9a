"""The registry of games: each package here is one, and exposes it as `GAME`. So is each TOML file,
which is homebrew for `blank` that `init` stores in the campaign."""

from functools import cache
from importlib import import_module
from pathlib import Path

from ledger.engine.game import Game
from ledger.engine.play import Play
from ledger.errors import StoreError
from ledger.messages.parts import own_text

_FOLDER = Path(__file__).parent


@cache
def game_ids() -> list[str]:
    packages = (path.parent.name for path in _FOLDER.glob("*/__init__.py"))
    return sorted([*packages, *_files()])


@cache
def shipped_text(game_id: str) -> str | None:
    """This release's file for a game that is written as one."""
    return _files()[game_id].read_text("utf-8") if game_id in _files() else None


@cache
def _files() -> dict[str, Path]:
    return {path.stem: path for path in _FOLDER.glob("*.toml")}


@cache
def load_game(game_id: str) -> Game[Play]:
    if game_id not in game_ids():
        raise StoreError(
            f'This campaign plays "{own_text(game_id)}", a game that this version does not know.',
            "Upgrade Downtime.",
            code="unknown-game",
            game=game_id,
        )
    package = "blank" if game_id in _files() else game_id
    game: Game[Play] = import_module(f"{__name__}.{package}").GAME
    return game
