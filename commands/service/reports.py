"""What every preview and every commit reports, whatever was proposed."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from pydantic import (
    Field,
    GetPydanticSchema,
    PlainSerializer,
    SerializerFunctionWrapHandler,
    create_model,
    model_serializer,
)

from ledger.receipt import Conflict, Remark
from projections.results import Result

_T = TypeVar("_T")
# Only a page or the terminal needs it. It is not checked, so no schema is built for its type.
Unlisted = Annotated[_T, GetPydanticSchema(lambda _, handler: handler(Any)), Field(exclude=True)]


class Sparse(Result):
    """A result whose JSON has some keys only when they apply."""

    def _absent(self, data: dict[str, Any]) -> Iterable[str]:
        return [key for key, value in data.items() if value is None]

    # With a return type, that type would replace the fields in the schema.
    @model_serializer(mode="wrap")
    def _without_absent(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        data = dump(self)
        absent = set(self._absent(data))
        return {key: value for key, value in data.items() if key not in absent}


def as_object(kind: Any, base: type[Result] = Result) -> PlainSerializer:
    """For a NamedTuple, which would otherwise be a list in JSON."""
    defaults = kind._field_defaults if base is Sparse else {}
    fields: dict[str, Any] = {
        name: (hint, defaults.get(name, ...)) for name, hint in kind.__annotations__.items()
    }
    model = create_model(kind.__name__, __base__=base, **fields)
    return PlainSerializer(lambda row: model(**row._asdict()), return_type=model)


Conflicts = list[Annotated[Conflict, as_object(Conflict, Sparse)]]
Remarks = list[Annotated[Remark, as_object(Remark)]]


class Report(Result):
    # The hash of the newest entry that this takes in. A commit can be made to depend on it.
    head: Unlisted[str]
    written: Unlisted[bool]
    # While there are any, nothing is written.
    conflicts: Conflicts = []
    # Whether a commit found that history had moved, so that this is a new preview.
    moved: Unlisted[bool] = False

    @property
    @abstractmethod
    def pending(self) -> bool:
        """Whether there is something left to agree to."""
