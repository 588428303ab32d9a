"""A decision is what someone asked for. Its fields give its options, help and columns."""

from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Union, get_args, get_origin

from pydantic import Field

from ledger.campaign import Campaign, Choice
from ledger.events.base import Record
from ledger.rules.fields import Faces, Name, Names, Number, Ref

if TYPE_CHECKING:
    from ledger.rules.play import Play
    from ledger.rules.resolve import Resolver
    from ledger.store.history import History

ROLL_FIELDS = ("dice", "total", "result")


class Decision(Record):
    """The docstring of a subclass is its help; the first line is its entry in a list."""

    # As it is typed, and as it is stored: `do heal`, `project tick`.
    command: ClassVar[str]
    # The fields that are typed without an option's name, in order.
    positional: ClassVar[tuple[str, ...]] = ()
    # What follows the command in a line that would work.
    example: ClassVar[str] = ""
    # Groups of fields that say the same thing in different ways, so that only one may be given.
    alternatives: ClassVar[tuple[tuple[str, ...], ...]] = (ROLL_FIELDS,)
    # Groups whose fields add up. As with alternatives, amending one clears the others.
    parts: ClassVar[tuple[tuple[str, ...], ...]] = ()
    # Fields that `resolved` fills in, which nobody types.
    internal: ClassVar[tuple[str, ...]] = ()
    # By the slug of the label that an entry prints, the band: `--result` takes either.
    band_labels: ClassVar[dict[str, str]] = {}

    def vet(self, history: "History", today: Campaign) -> None:
        """Checks that need history, which a rule cannot see. They are made once, as it is typed."""

    def decide(self, play: "Play") -> str:
        """Emits the events that follow, and returns a one-line summary. Must be pure.

        Refuse before rolling: a refusal after a roll would be a free second try.
        """
        raise NotImplementedError

    def accept(self, play: "Play", choice: Choice, picks: list[str]) -> None:
        """Refuses an answer that cannot be carried out, such as a fine that nobody can pay.

        It is asked before `settle`, so that a refusal leaves the choice waiting and the roll made.
        """

    def settle(self, play: "Play", choice: Choice, picks: list[str]) -> None:
        """Emits what follows from the answer to a choice that `decide` offered."""
        raise NotImplementedError

    @classmethod
    def resolved(cls, fields: dict[str, Any], resolver: "Resolver") -> dict[str, Any]:
        """The place to resolve a name that the type of no single field can describe."""
        return fields

    def given(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True, exclude_none=True)


class Rolled(Decision):
    """A decision that calls for a roll. Narrow `result` to a Literal to list its bands."""

    dice: Faces | None = Field(None, description="Faces rolled at the table, such as 4,6,2.")
    total: Number | None = Field(None, description="A total worked out at the table.")
    result: Name | None = Field(None, description="The outcome alone, as the table read it.")


class Choosing(Decision):
    """A decision that may offer a choice, through `Play.offer`."""

    choose: Names | None = Field(None, description="The answer to its choice, such as a,b.")


@dataclass(frozen=True)
class FieldSpec:
    name: str
    # As an option or a column spells it.
    label: str
    shape: Literal["value", "flag", "list", "pairs"]
    numeric: bool
    choices: tuple[str, ...]
    ref: Ref | None
    help: str
    required: bool
    default: Any
    positional: bool


@cache
def specs(kind: type[Decision]) -> dict[str, FieldSpec]:
    """A decision's fields: positional ones first, and the dice last."""
    last = (*ROLL_FIELDS, "choose")
    rest = [name for name in kind.model_fields if name not in kind.positional + kind.internal]
    found = {}
    for name in [*kind.positional, *sorted(rest, key=lambda name: name in last)]:
        info = kind.model_fields[name]
        base, marks = _unwrap(info.annotation, info.metadata)
        container = get_origin(base)
        item = _unwrap(get_args(base)[0], [])[0] if container is tuple else base
        shapes: dict[Any, Any] = {bool: "flag", tuple: "list", dict: "pairs"}
        found[name] = FieldSpec(
            name=name,
            label=name.rstrip("_").replace("_", "-"),
            shape=shapes.get(container or base, "value"),
            numeric=item is int,
            choices=get_args(item) if get_origin(item) is Literal else (),
            ref=next((mark for mark in marks if isinstance(mark, Ref)), None),
            help=info.description or "",
            required=info.is_required(),
            default=None if info.is_required() else info.get_default(call_default_factory=True),
            positional=name in kind.positional,
        )
    return found


def _unwrap(annotation: Any, marks: list[Any]) -> tuple[Any, list[Any]]:
    if get_origin(annotation) is Annotated:
        base, *more = get_args(annotation)
        return _unwrap(base, [*marks, *more])
    if get_origin(annotation) in (Union, UnionType):
        return _unwrap(get_args(annotation)[0], marks)
    return annotation, marks
