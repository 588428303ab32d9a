"""All of a campaign's entities of one kind."""

import re
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from pydantic_core import from_json, to_json

from ledger.campaign.entity import Entity, origin
from ledger.names import fold

E = TypeVar("E", bound=Entity)

_LINE = re.compile(r"\n([^\t]*)\t.*")


class Register(Generic[E]):
    """Finished entities pile up for ever, so a snapshot keeps them on a shelf: lines of text
    that are parsed only when asked for. A command then costs the same in an old campaign."""

    def __init__(self, kind: type[E]) -> None:
        self.kind = kind
        self._live: dict[str, E] = {}
        # None marks an entity that a correction took away.
        self._finished: dict[str, E | None] = {}
        self._shelf = ""
        # For each name, the ids that have borne it. Made when first asked for.
        self._bearers: dict[str, dict[str, None]] | None = None

    def get(self, subject: str) -> E | None:
        if (entity := self._live.get(subject)) is not None:
            return entity
        if subject not in self._finished and (at := self._shelf.rfind(f"\n{subject}\t")) >= 0:
            end = self._shelf.find("\n", at + 1)
            self._finished[subject] = self._parse(self._shelf[at + 1 : end if end > 0 else None])
        return self._finished.get(subject)

    def file(self, entity: E) -> None:
        if entity.finished:
            self._live.pop(entity.id, None)
            self._finished[entity.id] = entity
        else:
            self._finished.pop(entity.id, None)
            self._live[entity.id] = entity
            if self._bearers is not None:
                self._bearers.setdefault(fold(entity.name), {})[entity.id] = None

    def named(self, name: str) -> E | None:
        """The unfinished one with this whole name."""
        if self._bearers is None:
            self._bearers = {}
            for entity in self._live.values():
                self._bearers.setdefault(fold(entity.name), {})[entity.id] = None
        wanted = fold(name)
        bearers = map(self._live.get, self._bearers.get(wanted, ()))
        return next((it for it in bearers if it and fold(it.name) == wanted), None)

    def remove(self, subject: str) -> None:
        self._live.pop(subject, None)
        self._finished[subject] = None

    def unordered(self) -> Iterable[E]:
        """The unfinished ones, for a search whose answer does not depend on their order."""
        return self._live.values()

    def live(self) -> list[E]:
        """The unfinished ones, oldest first."""
        return _in_order(self._live.values())

    def all(self) -> list[E]:
        self._unshelve()
        return _in_order([*self._live.values(), *filter(None, self._finished.values())])

    def may_have_finished(self, name: str) -> bool:
        wanted = fold(name)
        return f"\t{wanted}\t" in self._shelf or any(
            entity and fold(entity.name) == wanted for entity in self._finished.values()
        )

    def may_differ(self, other: "Register[E]") -> list[str]:
        subjects = {*self._live, *self._finished, *other._live, *other._finished}
        if self._shelf != other._shelf:
            ours, theirs = self._line_hashes(), other._line_hashes()
            subjects.update(it for it, line in ours.items() if theirs.pop(it, None) != line)
            subjects.update(theirs)
        # Beyond a few, parsing the whole shelf is quicker than searching it for each.
        if len(subjects) > 2000:
            self._unshelve()
            other._unshelve()
        return sorted(subjects, key=lambda subject: (origin(subject), subject))

    def shelve(self) -> None:
        # A later line for the same id overrides an earlier one.
        self._shelf += "".join(
            f"\n{subject}\t{fold(it.name)}\t{_text(it)}" if it else f"\n{subject}\t\t"
            for subject, it in self._finished.items()
        )
        self._finished, self._bearers = {}, None

    def dump(self) -> tuple[list[dict[str, Any]], str]:
        self.shelve()
        return [vars(entity) for entity in self._live.values()], self._shelf

    def load(self, live: list[dict[str, Any]], shelf: str) -> None:
        self._live = {fields["id"]: self.kind.load(fields) for fields in live}
        self._shelf, self._bearers = shelf, None

    def _parse(self, line: str) -> E | None:
        fields = line.split("\t", 2)[2]
        return self.kind.load(from_json(fields)) if fields else None

    def _line_hashes(self) -> dict[str, int]:
        return {line[1]: hash(line[0]) for line in _LINE.finditer(self._shelf)}

    def _unshelve(self) -> None:
        for line in reversed(self._shelf.split("\n")[1:]):
            subject = line[: line.index("\t")]
            if subject not in self._live and subject not in self._finished:
                self._finished[subject] = self._parse(line)
        self._shelf = ""


def _text(entity: Entity) -> str:
    filled = {name: value for name, value in vars(entity).items() if value or value == 0}
    return to_json(filled).decode()


def _in_order(entities: Iterable[E]) -> list[E]:
    return sorted(entities, key=lambda entity: (origin(entity.id), entity.id))
