"""A campaign as a player sees it. Each entity is screened when it is first asked for."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Generic, TypeVar

from ledger.campaign import Campaign, Entity
from ledger.campaign.register import Register
from ledger.campaign.secrecy import public_reveals
from ledger.text.names import fold

E = TypeVar("E", bound=Entity)


class ScreenedRegister(Register[E], Generic[E]):
    """For reading only. `screen` gives what may be seen of an entity, or None."""

    def __init__(self, source: Register[E], screen: Callable[[E], E | None]) -> None:
        super().__init__(source.kind)
        self._source, self._screen = source, screen
        self._seen: dict[str, E | None] = {}
        self._last_listed: E | None = None

    def get(self, subject: str) -> E | None:
        if subject not in self._seen:
            self._seen[subject] = self.peek(subject)
        return self._seen[subject]

    def peek(self, subject: str) -> E | None:
        if subject in self._seen:
            return self._seen[subject]
        entity = self._source.peek(subject)
        return entity and self._screen(entity)

    def named(self, name: str) -> E | None:
        wanted, bearer = fold(name), self._source.named(name)
        if bearer and (seen := self.get(bearer.id)) and fold(seen.name) == wanted:
            return seen
        # It may be the old name of one that was renamed in secret.
        return next((it for it in self._unfinished if fold(it.name) == wanted), None)

    def unordered(self) -> Iterable[E]:
        return self._unfinished

    def live(self) -> list[E]:
        return list(self._unfinished)

    def each(self) -> Iterator[E]:
        for entity in self._source.each():
            self._last_listed = entity
            if seen := self._screen(entity):
                yield seen

    def unscreened(self, subject: str) -> E | None:
        """The one that `each` has just given is not unpacked a second time."""
        last = self._last_listed
        return last if last and last.id == subject else self._source.peek(subject)

    def all(self) -> list[E]:
        return list(self.each())

    def may_have_finished(self, name: str) -> bool:
        # The second test keeps a secret's name from changing how a search goes.
        return self._source.may_have_finished(name) and any(
            it.finished and fold(it.name) == fold(name) for it in self.each()
        )

    def may_differ(self, other: Register[E]) -> list[str]:
        return self._source.may_differ(
            other._source if isinstance(other, ScreenedRegister) else other
        )

    @cached_property
    def _unfinished(self) -> list[E]:
        return list(filter(None, (self.get(it.id) for it in self._source.live())))


class ScreenedCampaign(Campaign):
    """No projection or error that reads it can let a secret slip. `copy` gives one to change."""

    def __init__(self, source: Campaign, screen: Callable[[E], E | None]) -> None:
        super().__init__()
        for letter, register in source.registers.items():
            screened = ScreenedRegister(register, screen)
            for name in [it for it, value in vars(self).items() if value is self.registers[letter]]:
                setattr(self, name, screened)
            self.registers[letter] = screened
        settings = self._settings.get(source.settings.id)
        assert settings is not None
        settings.revealed = public_reveals(source)
        self.settings = settings

    def copy(self) -> Campaign:
        whole = Campaign()
        for letter, register in self.registers.items():
            for entity in register.each():
                whole.registers[letter].file(entity)
        whole.registers["g"].file(self.settings)
        return whole.copy()

    def dump(self) -> bytes:
        return self.copy().dump()
