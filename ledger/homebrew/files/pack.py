"""What one homebrew file holds."""

from typing import Annotated, Any, get_args

from pydantic import AfterValidator, ValidationInfo, WrapValidator

from ledger.engine.fields import Key
from ledger.homebrew.files.declarations import DeclaredStat, Frame, Setting, StandingBounds, Trigger
from ledger.homebrew.files.notices import Notice
from ledger.homebrew.files.templates import names_bound, section
from ledger.homebrew.language import Action, Effect, RandomTable
from ledger.homebrew.language.expressions import Formula, Part, Scope
from ledger.homebrew.language.lookups import Rows, check_rows
from ledger.homebrew.language.model import Addition, OptionType
from ledger.text.amounts import read_amount
from ledger.text.cleaning import clean_name
from ledger.text.names import slug


def _with_its_own_names(raw: object, handler: Any, info: ValidationInfo) -> object:
    # They are taken from the raw action, so that one slip does not make its every use an error.
    scope: Scope = info.context or Scope()
    outer = dict(vars(scope))
    options = section(raw, "options").items()
    kinds = {
        slug(key): it.get("type", "text") if isinstance(it, dict) else None for key, it in options
    }
    scope.options = {key: it if it in get_args(OptionType) else None for key, it in kinds.items()}
    if isinstance(raw, dict) and raw.get("by") == "faction":
        scope.options["faction"] = "faction"
    scope.words = {
        slug(key): [slug(str(word)) for word in it["words"]]
        for key, it in options
        if isinstance(it, dict) and isinstance(it.get("words"), list)
    }
    scope.bands = [slug(key) for key in section(raw, "bands")]
    scope.locals = {*names_bound(raw), *scope.shared_locals}
    scope.rolls = bool(scope.bands) or info.field_name == "extend" or "'roll':" in repr(raw)
    try:
        return handler(raw)
    finally:
        vars(scope).update(outer)


def _results(rows: Rows) -> Rows:
    check_rows(rows)
    for row in rows.values():
        for result in row.values() if isinstance(row, dict) else [row]:
            if isinstance(result, bool) or not isinstance(result, int | float | str):
                raise ValueError("a result is a number, or a text in quotes")
            if isinstance(result, str):
                clean_name(result)
            else:
                read_amount(result)
    return rows


class Pack(Part):
    """A homebrew file."""

    # A later file of the same name replaces this one. It defaults to the name of the file.
    name: Key | None = None
    game: Frame | None = None
    settings: dict[Key, Setting] = {}
    stats: dict[Key, DeclaredStat] = {}
    standing: StandingBounds | None = None
    values: dict[Key, Formula] = {}
    lookups: dict[Key, Annotated[Rows, AfterValidator(_results)]] = {}
    tables: dict[Key, RandomTable] = {}
    effects: dict[Key, list[Effect]] = {}
    triggers: dict[Key, Trigger] = {}
    notices: dict[Key, Notice] = {}
    # They are checked as parts of the actions that use them.
    templates: dict[Key, dict[str, object]] = {}
    actions: dict[Key, Annotated[Action, WrapValidator(_with_its_own_names)]] = {}
    extend: dict[Key, Annotated[Addition, WrapValidator(_with_its_own_names)]] = {}
