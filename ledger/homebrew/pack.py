"""What one homebrew file holds, and the commands that its actions become."""

import tomllib
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self, get_args

from pydantic import Field, ValidationInfo, WrapValidator, model_validator

from ledger import limits
from ledger.actions import Action, RandomTable, Scene, TableAction, decision_for
from ledger.actions.expressions import Part, Scope, Whole
from ledger.actions.model import OptionType
from ledger.rules.fields import Key, Name
from ledger.rules.game import Stat
from ledger.rules.play import Play
from ledger.text.names import slug


class Frame(Part):
    """A game of one's own: its title, and what each character gets in a period."""

    title: Name | None = None
    actions: Annotated[int, Field(ge=1, le=limits.NUMBER)] | None = None
    days: Annotated[int, Field(ge=1, le=limits.STEP_DAYS)] | None = None

    @model_validator(mode="after")
    def _counts_one_thing(self) -> Self:
        if self.actions and self.days:
            raise ValueError("a game counts actions or days, not both")
        return self


class DeclaredStat(Part):
    label: Name | None = None
    group: Name = "Stats"
    least: Whole | None = None
    most: Whole | None = None
    # Printed as a bonus: +2.
    signed: bool = False

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if self.least is not None and self.most is not None and self.least > self.most:
            raise ValueError(f"its least of {self.least} is above its most of {self.most}")
        return self

    def as_stat(self, key: str) -> Stat:
        label, style = self.label or key.replace("-", " ").title(), "+," if self.signed else ","
        return Stat(key, label, self.group, f"{{:{style}}}", self.least, self.most, whole=False)


def section(raw: Any, key: str) -> dict[str, Any]:
    """A table of the file as it was parsed, or nothing if something else stands there."""
    found = raw.get(key) if isinstance(raw, dict) else None
    return found if isinstance(found, dict) else {}


def _with_its_own_names(raw: Any, handler: Any, info: ValidationInfo) -> Any:
    # They are taken from the raw action, so that one slip does not make its every use an error.
    scope: Scope = info.context or Scope()
    options = section(raw, "options").items()
    kinds = {
        slug(key): it.get("type", "text") if isinstance(it, dict) else None for key, it in options
    }
    scope.options = {key: it if it in get_args(OptionType) else None for key, it in kinds.items()}
    scope.words = {
        slug(key): [slug(str(word)) for word in it["words"]]
        for key, it in options
        if isinstance(it, dict) and isinstance(it.get("words"), list)
    }
    scope.bands = [slug(key) for key in section(raw, "bands")]
    try:
        return handler(raw)
    finally:
        scope.options, scope.words, scope.bands = {}, {}, ()


class Pack(Part):
    # A later file of the same name replaces this one. It defaults to the name of the file.
    name: Key | None = None
    game: Frame | None = None
    stats: dict[Key, DeclaredStat] = {}
    tables: dict[Key, RandomTable] = {}
    actions: dict[Key, Annotated[Action, WrapValidator(_with_its_own_names)]] = {}


class HomebrewAction(TableAction):
    pack: ClassVar[str]

    def scene(self, play: Play) -> Scene:
        if definition := play.settings.homebrew.get(self.pack):
            play.draw_on(definition)
        return super().scene(play)


@lru_cache(maxsize=32)
def load(text: str) -> Pack:
    """For a text that `reader.read` has passed."""
    return Pack.model_validate(tomllib.loads(text))


@lru_cache(maxsize=1024)
def command(name: str, text: str, action: str) -> type[TableAction]:
    class Base(HomebrewAction):
        pack = name

    pack = load(text)
    return decision_for(action, pack.actions[action], Base, pack.tables)
