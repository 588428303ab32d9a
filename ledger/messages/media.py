"""The renderers. Each turns a message into final text, which no code then reads."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.messages.parts import (
    OPEN,
    Command,
    Either,
    Field,
    Mention,
    Message,
    OwnText,
    StatValue,
    parts_of,
)
from ledger.messages.quoting import quoted
from ledger.messages.titles import command_title, field_title


class Medium:
    """Plain words, for someone who types no commands: a page, a chat message or a spreadsheet.
    Whoever writes the result out escapes it as text."""

    def render(self, message: Message) -> str:
        if OPEN not in message:
            return message
        return "".join(map(self._part, parts_of(message))).strip(" ")

    def field(self, part: Field) -> str:
        return f"“{field_title(part.name)}”"

    def command(self, part: Command) -> str:
        return f"“{command_title(part.name)}”"

    def either(self, part: Either) -> Message:
        return part.elsewhere

    def _part(self, part: object) -> str:
        match part:
            case Field():
                return self.field(part)
            case Command():
                return self.command(part)
            case Either():
                return "".join(map(self._part, parts_of(self.either(part))))
            case StatValue(words):
                return self.render(words)
            case OwnText(text) | Mention(text):
                return text.replace(OPEN, "\ufffd")
        return str(part)


class Terminal(Medium):
    """Commands and options as they are typed, so that they can be pasted."""

    def field(self, part: Field) -> str:
        return f"{_option(part.name)} {self.render(part.value)}".rstrip()

    def command(self, part: Command) -> str:
        return f"`{' '.join(['downtime', part.name, *self._words(part)])}`"

    def either(self, part: Either) -> Message:
        return part.typed

    def _words(self, part: Command) -> Iterator[str]:
        for value in part.arguments.values():
            yield from self._values(value)
        for name, value in part.options.items():
            if value is True:
                yield _option(name)
            else:
                yield from (f"{_option(name)} {word}" for word in self._values(value))

    def _values(self, value: Any) -> list[str]:
        if isinstance(value, Mapping):
            return [f"{key}={self._values(inner)[0]}" for key, inner in value.items()]
        typed = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        return [typed and quoted(self.render(typed))]


def _option(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


PLAIN, TERMINAL = Medium(), Terminal()
