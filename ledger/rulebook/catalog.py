"""Decisions by their command. Defining them all takes longer than a routine command may, so
each is imported only when it is asked for."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib import import_module

from ledger.engine.decision import Decision

Loader = Callable[[], type[Decision]]


class Catalog(Mapping[str, type[Decision]]):
    def __init__(self, loaders: Mapping[str, Loader]) -> None:
        self._loaders = loaders
        self._loaded: dict[str, type[Decision]] = {}
        self._families: dict[str, Catalog] = {}

    def __getitem__(self, command: str) -> type[Decision]:
        if command not in self._loaded:
            self._loaded[command] = self._loaders[command]()
        return self._loaded[command]

    def __contains__(self, command: object) -> bool:
        return command in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)

    def under(self, word: str) -> "Catalog":
        """Those that begin with this word, by what follows it."""
        if word not in self._families:
            split = ((command.partition(" "), it) for command, it in self._loaders.items())
            self._families[word] = Catalog(
                {rest: it for (first, _, rest), it in split if first == word}
            )
        return self._families[word]


def loaders(package: str, commands: Mapping[str, str]) -> dict[str, Loader]:
    """`commands` gives each as `module.Class`, within the package."""
    return {command: partial(_load, f"{package}.{path}") for command, path in commands.items()}


def _load(path: str) -> type[Decision]:
    module, _, name = path.rpartition(".")
    kind: type[Decision] = getattr(import_module(module), name)
    return kind
