"""An error as the JSON that the command line prints and the API sends."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from pydantic import ConfigDict, Field

from ledger.errors import DowntimeError, legible
from ledger.messages.media import Medium
from ledger.messages.parts import Command
from ledger.store.location import without_passwords
from ledger.text.amounts import as_number
from projections.results import Result


class CommandRemedy(Result):
    """A command that would clear the way."""

    command: str
    fields: dict[str, Any] = Field(description="Those that are known. Capitals are to fill in.")


class FieldRemedy(Result):
    """A field to give, or to mend."""

    field: str


class ProblemData(Result):
    """Its other keys are the failure's own figures and ids, and depend on the code."""

    model_config = ConfigDict(extra="allow")

    remedy: CommandRemedy | FieldRemedy | None


class Problem(Result):
    error: str = Field(description="The cause.")
    hint: str = Field(description="The way out. It may be empty.")
    code: str = Field(description="Which failure this is, such as `no-budget`.")
    data: ProblemData


def problem_of(error: DowntimeError, medium: Medium) -> Problem:
    """The service has already worded an error for its actor, data and all."""

    def plain(value: object) -> Any:
        if isinstance(value, Decimal):
            return as_number(value)
        if isinstance(value, Result):
            return plain(value.model_dump())
        if isinstance(value, Mapping):
            return {str(name): plain(inner) for name, inner in value.items()}
        if isinstance(value, list | tuple | set | frozenset):
            return [*map(plain, value)]
        if value is None or isinstance(value, int | float):
            return value
        # What was typed may be a server's address, with its password.
        return without_passwords(legible(medium.render(str(value))))

    remedy: CommandRemedy | FieldRemedy | None = None
    if isinstance(named := error.remedy, Command):
        remedy = CommandRemedy(command=named.name, fields=plain(named.fields))
    elif named:
        remedy = FieldRemedy(field=plain(named.name))
    data = ProblemData.model_validate(plain(error.data) | {"remedy": remedy})
    return Problem(error=plain(error.cause), hint=plain(error.advice), code=error.code, data=data)
