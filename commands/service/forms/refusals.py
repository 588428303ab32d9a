"""A refusal as one actor is told it, with a way out that is open to them."""

from collections.abc import Mapping
from typing import NamedTuple

from commands.service.forms.posted import field_names
from commands.service.service import Service
from ledger.dice.rolling import ROLL_FIELDS
from ledger.engine.decision import specs
from ledger.errors import DowntimeError
from ledger.messages.media import PLAIN
from ledger.messages.parts import Command, Either, Field, Message, parts_of

# Besides decisions, what a player may run. The rest is the GM's.
_PLAYERS_COMMANDS = {
    *("sheet", "status", "options", "projects", "factions", "threads", "shop", "shop list"),
    *("log", "show", "why", "recap", "requests", "withdraw", "accept", "agree"),
}
# Fields that a player never gives, whatever the command.
_GMS_FIELDS = {"override", "seen_by", "before", "keep", "drop", *ROLL_FIELDS}
# What an advised command holds in place of a value that is not known, besides its field's name
# in capitals.
_BLANKS = ("NAME", "WHO", "PLAYER", "STAT", "FIELD", "VALUE", "TEXT", "DATE", "N", "+N", "-N")


class Step(NamedTuple):
    """A command that a refusal advises."""

    command: str
    # As plain text. Of a decision, just those that its form starts with.
    fields: dict[str, str]
    has_form: bool


class Refusal(NamedTuple):
    cause: Message
    advice: Message
    # Those that the advice names. The first is the remedy.
    steps: tuple[Step, ...] = ()
    # The field to give, or to put right.
    field: str = ""


def refusal_of(service: Service | None, error: DowntimeError, command: str = "") -> Refusal:
    """`command` is the one that was refused, and `service` is None for a stranger."""
    named = _shown_parts(error.advice)
    fields = [part.name for part in named if isinstance(part, Field)]
    field = next(iter(fields), str(error.data.get("field", "")))
    if not named:
        return Refusal(error.cause, error.advice, (), field)
    if not (service and all(_is_open(service, part, command) for part in named)):
        return Refusal(error.cause, "Ask your GM.")
    steps = (_step(service, part) for part in named if isinstance(part, Command))
    return Refusal(error.cause, error.advice, tuple(steps), field)


def _step(service: Service, advised: Command) -> Step:
    fields = {name: _typed(value, name) for name, value in advised.fields.items()}
    fields = {name: value for name, value in fields.items() if value}
    if not service.may_record(advised.name):
        return Step(advised.name, fields, has_form=False)
    known = field_names(service.view().rules.decision(advised.name))
    return Step(advised.name, {name: fields[name] for name in fields if name in known}, True)


def _typed(value: object, name: str) -> str:
    """Empty for a blank, which is the person's to fill in."""
    if isinstance(value, Mapping):
        return " ".join(
            f"{key}={_typed(it, key)}" for key, it in value.items() if _typed(key, name)
        )
    if isinstance(value, list):
        return ",".join(filter(None, (_typed(it, name) for it in value)))
    return "" if value in (*_BLANKS, name.rstrip("_").upper()) else PLAIN.render(str(value))


def _shown_parts(message: Message) -> list[Command | Field]:
    """The commands and fields that it names to someone who is not at a terminal."""
    found: list[Command | Field] = []
    for part in parts_of(message):
        if isinstance(part, Either):
            found += _shown_parts(part.elsewhere)
        elif isinstance(part, Command | Field):
            found.append(part)
    return found


def _is_open(service: Service, part: Command | Field, refused: str) -> bool:
    if service.actor.gm:
        return True
    if isinstance(part, Field):
        return _may_give(service, refused, part.name)
    may_run = part.name in _PLAYERS_COMMANDS or service.may_record(part.name)
    return may_run and all(_may_give(service, part.name, name) for name in part.fields)


def _may_give(service: Service, command: str, name: str) -> bool:
    if service.may_record(command) and name in specs(service.view().rules.decision(command)):
        return name in service.open_fields(command)
    return name not in _GMS_FIELDS
