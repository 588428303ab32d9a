"""A fault in a homebrew file, pinned to its key and put in a GM's words."""

from collections.abc import Callable
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Union, get_args, get_origin

from ledger.homebrew.files.pack import Pack
from ledger.homebrew.language.expressions import Part
from ledger.homebrew.language.steps import VERBS
from ledger.text.names import listing, nearest

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

Path = tuple[str | int, ...]

_TABLE = "it must be a table: a [heading] of its own, or {{ key = value }}"
_WORDINGS = {
    "missing": "it is missing",
    "model_type": _TABLE,
    "dict_type": _TABLE,
    "list_type": "it must be a list, in square brackets",
    "string_type": "it must be text, in quotes",
    "int_type": "it must be a whole number, without quotes",
    "bool_type": "it must be true or false, without quotes",
    "literal_error": "it must be {expected}",
    "greater_than_equal": "it must be {ge:,} or more",
    "less_than_equal": "it must be {le:,} or less",
    "too_short": "it is empty",
    "too_long": "it has {actual_length:,} rows, and the limit is {max_length:,}",
}
# What people call a field before they have looked it up.
_OTHER_WORDS = {"min": "least", "max": "most", "description": "help", "modifier": "bonus"}


class FileProblem(NamedTuple):
    path: Path
    cause: str

    def __str__(self) -> str:
        steps = (f"[{it + 1}]" if isinstance(it, int) else f".{it}" for it in self.path)
        end = "" if self.cause.endswith("?") else "."
        return f"{''.join(steps).removeprefix('.')}: {self.cause}{end}"


def from_pydantic(error: "ErrorDetails", raw: dict[str, Any]) -> FileProblem:
    path = tuple(it for it in error["loc"] if it != "[key]")
    if error["type"] == "extra_forbidden":
        fields = [it.rstrip("_") for it in _part_at(path[:-1], raw).model_fields]
        usual = _OTHER_WORDS.get(str(path[-1]))
        near = [usual] if usual and usual in fields else nearest(str(path[-1]), fields)
        hint = f"did you mean {listing(near, 'or')}?" if near else f"it has {', '.join(fields)}"
        return FileProblem(path, f"there is no such field here; {hint}")
    if wording := _WORDINGS.get(error["type"]):
        return FileProblem(path, wording.format(**error.get("ctx", {})).replace("'", '"'))
    return FileProblem(path, error["msg"].removeprefix("Value error, "))


def _part_at(path: Path, raw: Any) -> type[Part]:
    """The model that the table at this path was read as."""
    kind: object = Pack
    for step in path:
        raw = raw if isinstance(raw, str) else raw[step]
        if isinstance(kind, type) and issubclass(kind, Part):
            kind = kind.model_fields[str(step)].annotation
        else:
            kind = get_args(kind)[-1]
        kind = _bare(kind)
        if get_origin(kind) is Callable:
            kind = next(VERBS[key] for key in raw if key in VERBS)
    assert isinstance(kind, type)
    assert issubclass(kind, Part)
    return kind


def _bare(kind: object) -> object:
    """Without its validators, and without None as an alternative."""
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = get_args(kind)[0]
    return kind
