"""What a file's actions and derived stats may read, found without playing them."""

import re
from collections.abc import Collection, Iterator, Mapping

from ledger.homebrew.files.loaded import Loaded
from ledger.text.names import slug
from ledger.text.syntax import parse, walk

_NAME = re.compile(r"\w+(?:-\w+)*")
# These are for people, and take no part in play.
_PROSE = ("help", "example", "among")


def inputs(file: Loaded, key: str, stats: Collection[str]) -> list[str]:
    """The stats that a derived one names, by way of the file's values too: `hunt`, `party.tier`."""
    expressions, seen, found = [file.stats[key].derived], set(), []
    for expression in expressions:
        for name in (it.word for it in walk(parse(str(expression))) if it.kind == "name"):
            first = name.partition(".")[0]
            if first not in stats and first in file.book.values and first not in seen:
                seen.add(first)
                expressions.append(file.book.values[first])
            if name.rpartition(".")[2] in stats or name not in file.book.values:
                found.append(name.removeprefix("who."))
    return list(dict.fromkeys(found))


def names_reached(file: Loaded, written: object) -> set[str]:
    """Every name in a part of the file, and in the values, effects, tables and stats that those
    stand for. It errs towards too many, as it decides what is kept from players."""
    texts, seen = [*_texts(written)], set[str]()
    for text in texts:
        for name in {slug(it) for it in _NAME.findall(text)} - seen:
            seen.add(name)
            texts += _texts(file.meanings(name))
    return seen


def _texts(raw: object) -> Iterator[str]:
    if isinstance(raw, str):
        yield raw
    elif isinstance(raw, list):
        for item in raw:
            yield from _texts(item)
    elif isinstance(raw, Mapping):
        for key, value in raw.items():
            if key not in _PROSE:
                yield key
                yield from _texts(value)
