"""A decision's own form, filled in, of which only what is then changed counts."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from hashlib import sha256

from starlette.datastructures import ImmutableMultiDict

from commands.web.forms import Control, controls_for, fields_from
from commands.web.forms.posted import AMOUNT, read_fields
from commands.web.visits import Visit


class Editing:
    def __init__(self, visit: Visit, command: str, values: Mapping[str, object]) -> None:
        self._visit, self._command, self._values = visit, command, values

    @cached_property
    def controls(self) -> list[Control]:
        visit, command = self._visit, self._command
        rules = visit.service.view().rules
        values = read_fields(rules, command, visit.form) if visit.form else self._values
        return controls_for(visit, command, values)

    @cached_property
    def was(self) -> str:
        """What the form held when it was opened. The form carries it, so that a field which
        another GM has changed since then is not put back."""
        if self._visit.form:
            return self._visit.typed("was")
        untouched = ImmutableMultiDict([it for control in self.controls for it in _sent(control)])
        fields = read_fields(self._visit.service.view().rules, self._command, untouched)
        return " ".join(f"{name}={_digest(it)}" for name, it in fields.items())

    def changes(self) -> dict[str, object]:
        """By field name. An empty value clears its field."""
        was = {name: digest for name, _, digest in (it.partition("=") for it in self.was.split())}
        now = fields_from(self._visit, self._command)
        cleared: dict[str, object] = {name: "" for name in was if name not in now}
        return cleared | {name: it for name, it in now.items() if _digest(it) != was.get(name)}


def _sent(control: Control) -> Iterator[tuple[str, str]]:
    """As a browser would post it."""
    for row in control.rows:
        yield from ((control.name, row.key), (control.name + AMOUNT, row.amount))
    for value in control.values if control.widget == "many" else [control.value]:
        if not control.rows:
            yield control.name, value


def _digest(value: object) -> str:
    # A picker posts in the order of its options, whichever was picked first.
    plain = sorted(value) if isinstance(value, list) else value
    return sha256(ascii(plain).encode()).hexdigest()[:12]
