"""Reading the pilots that COMP/CON exports, in its versions 2 and 3."""

import json
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from ledger import limits
from ledger.engine.fields import within
from ledger.errors import BadInput, legible
from ledger.imports.problems import RowProblem, Spot
from ledger.store.files import decode, read_bytes

_PROJECT, _UNFINISHED = "reserve_project", "(In Progress)"
_CUSTOM = "reserve_custom"
# Aircraft and radio operators have callsigns too. A pilot has one of these besides.
_SIGNS = {"level", "skills", "reserves", "orgs", "mechs", "player_name", "cc_ver"}
_DEAD = {"kia", "dead", "deceased"}
_RETIRED = {"ret", "retired"}
_HOW = "Export the pilot from COMP/CON as a JSON file, and import that."
# After so many problems, no further pilot of a file is looked at.
_ENOUGH = 200


class _Part(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, fields: Any) -> Any:
        """JavaScript has one kind of number, and null for whatever was never filled in."""
        if not isinstance(fields, dict):
            raise ValueError("it is not an object")
        return {
            key: int(it) if isinstance(it, float) and it.is_integer() else it
            for key, it in fields.items()
            if it is not None
        }


class Named(_Part):
    name: str = ""


class PilotTrigger(_Part):
    id: str
    rank: Annotated[int, within(0)]
    custom: bool = False
    data: Named = Named()

    @property
    def name(self) -> str:
        if self.id.startswith("sk_") and not self.custom:
            return self.id.removeprefix("sk_")
        return self.data.name or self.id


class Reserve(_Part):
    # Its kind. Two of a kind share it.
    id: str = ""
    name: str = ""
    label: str = ""
    description: str = ""
    resource_name: str = ""
    resource_note: str = ""
    resource_cost: str = ""
    used: bool = False

    @property
    def is_project(self) -> bool:
        return self.id == _PROJECT

    @property
    def unfinished(self) -> bool:
        return self.is_project and _UNFINISHED in " ".join(self.name.split())

    @property
    def title(self) -> str:
        name = " ".join(" ".join(self.name.split()).replace(_UNFINISHED, "").split())
        if self.is_project and name in ("", "Project"):
            return self.resource_name or self.label or "Project"
        return name or self.resource_name

    @property
    def own_description(self) -> str:
        """What the player wrote. A stock reserve's is the rulebook's."""
        stock = self.id.startswith("reserve_") and not self.id.startswith((_CUSTOM, _PROJECT))
        return "" if stock else self.description


class Organization(_Part):
    name: str = ""
    purpose: str = ""
    description: str = ""
    efficiency: Annotated[int, within(0)] = 0
    influence: Annotated[int, within(0)] = 0


class Pilot(_Part):
    id: str = ""
    callsign: str
    name: str = ""
    player_name: str = ""
    level: Annotated[int, within(0)] | None = None
    skills: list[PilotTrigger] = []
    reserves: list[Reserve] = []
    orgs: list[Organization] = []
    status: str = ""
    dead: bool = Field(False, validation_alias=AliasChoices("dead", "isDead"))

    @property
    def has_died(self) -> bool:
        return self.dead or self.status.lower().replace(".", "") in _DEAD

    @property
    def has_left(self) -> bool:
        return self.has_died or self.status.lower().replace(".", "") in _RETIRED

    @model_validator(mode="after")
    def _name_organizations(self) -> Self:
        for nth, it in enumerate((it for it in self.orgs if not it.name), 1):
            it.name = f"{self.callsign or self.name}'s organization" + f" {nth}" * (nth > 1)
        return self

    @field_validator("skills", "reserves", "orgs", mode="before")
    @classmethod
    def _within_limit(cls, items: Any) -> Any:
        if isinstance(items, list) and len(items) > limits.PILOT_ITEMS:
            raise ValueError(f"it lists {len(items):,}, and the limit is {limits.PILOT_ITEMS:,}")
        return items


def read_pilots(path: Path) -> tuple[list[Pilot], list[RowProblem]]:
    spot = Spot(legible(str(path)))
    try:
        found = _unwrap(path)
    except BadInput as error:
        return [], [RowProblem.of(spot, error)]
    pilots, problems = [], []
    for fields in found:
        try:
            pilots.append(Pilot.model_validate(fields))
        except ValidationError as error:
            for it in error.errors():
                where = "".join(f"[{at}]" if type(at) is int else f".{at}" for at in it["loc"])
                cause = ValueError(it["msg"].removeprefix("Value error, "))
                problems.append(RowProblem.of(spot.at(where[1:]), cause, _HOW))
            if len(problems) >= _ENOUGH:
                break
    return pilots, problems


def _unwrap(path: Path) -> list[Any]:
    saved = _parse(decode(read_bytes(path), str(path)))
    exports = saved if isinstance(saved, list) else [saved]
    found = [pilot for it in exports for pilot in _members(_contents(it))]
    if not found:
        raise BadInput("It holds no pilot.", _HOW, "no-pilot")
    for it in found:
        if not isinstance(it, dict) or "callsign" not in it:
            raise BadInput("It holds no pilot: there is no callsign in it.", _HOW, "no-pilot")
        if all(it.get(key) is None for key in _SIGNS):
            raise BadInput(
                "It holds no pilot: a callsign, but no level, triggers or mechs.", _HOW, "no-pilot"
            )
    return found


def _contents(export: Any) -> Any:
    """Version 3 wraps what it exports, and a group is JSON text within that."""
    if not isinstance(export, dict) or "EXPORT_TYPE" not in export:
        return export
    data = export.get("data")
    return _parse(data) if isinstance(data, str) else data


def _members(contents: Any) -> list[Any]:
    group = contents.get("pilotData") if isinstance(contents, dict) else None
    return group if isinstance(group, list) else [contents]


def _parse(text: str) -> Any:
    # Each value follows one of these marks, and takes many times their room once it is parsed.
    if sum(map(text.count, ",[{")) > limits.JSON_VALUES:
        raise BadInput(
            f"It is over the limit of {limits.JSON_VALUES:,} values.",
            _HOW,
            "too-large",
            limit=limits.JSON_VALUES,
        )
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadInput(
            f"It is not JSON: {error.msg.lower()} ({where}).", _HOW, "bad-file", line=error.lineno
        ) from None
    except (ValueError, RecursionError):
        raise BadInput(
            "It is nested too deeply, or has too long a number.", _HOW, "bad-file"
        ) from None
