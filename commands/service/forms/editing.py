"""A decision's own form, filled in, of which only what is then changed counts."""

from collections.abc import Mapping
from functools import cached_property
from hashlib import sha256

from commands.service.forms.control import Control
from commands.service.forms.controls import controls_for
from commands.service.forms.posted import Sent, fields_from, gathered, last, read_fields
from commands.service.service import Service


class Editing:
    def __init__(
        self, service: Service, command: str, values: Mapping[str, object], sent: Sent
    ) -> None:
        """`sent` is empty for a form that is only being opened."""
        self._service, self._command, self._values, self._sent = service, command, values, sent

    @cached_property
    def controls(self) -> list[Control]:
        values = self._read(self._sent) if self._sent else self._values
        return controls_for(self._service, self._command, values)

    @cached_property
    def was(self) -> str:
        """What the form held when it was opened. The form carries it, so that a field which
        another GM has changed since then is not put back."""
        if self._sent:
            return last(self._sent, "was")
        fields = self._read(gathered(it for control in self.controls for it in control.sent))
        return " ".join(f"{name}={_digest(it)}" for name, it in fields.items())

    def changes(self) -> dict[str, object]:
        """By field name. An empty value clears its field."""
        was = {name: digest for name, _, digest in (it.partition("=") for it in self.was.split())}
        now = fields_from(self._service, self._command, self._sent)
        cleared: dict[str, object] = {name: "" for name in was if name not in now}
        return cleared | {name: it for name, it in now.items() if _digest(it) != was.get(name)}

    def _read(self, sent: Sent) -> Mapping[str, object]:
        return read_fields(self._service.view().rules, self._command, sent)


def _digest(value: object) -> str:
    # A picker posts in the order of its options, whichever was picked first.
    plain = sorted(value) if isinstance(value, list) else value
    return sha256(ascii(plain).encode()).hexdigest()[:12]
