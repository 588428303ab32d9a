"""The format as a JSON Schema, with which an editor completes and checks a file. It knows each
key and its type. Names, expressions and spans are checked by `rules add` alone."""

import inspect
import re
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from ledger.homebrew.files.pack import Pack
from ledger.homebrew.language.choices import Question
from ledger.homebrew.language.expressions import Part
from ledger.homebrew.language.requirements import Need
from ledger.homebrew.language.steps import VERBS

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_COMMENTED = re.compile(r"((?:^    # .*\n)+)    (\w+):", re.MULTILINE)
_LIKE: Schema = {
    "description": "The templates that it starts from. Its own keys win, and lists are joined.",
    "anyOf": [_TEXT, {"type": "array", "items": _TEXT}],
}


def json_schema() -> Schema:
    models: list[type[Part]] = [Pack, Need, Question, *VERBS.values()]
    parts = models_json_schema([(it, "validation") for it in models])[1]["$defs"]
    for model in _with_heirs(Part):
        if model.__name__ in parts:
            _describe(parts[model.__name__]["properties"], model)
    for verb, step in VERBS.items():
        schema = parts[step.__name__]
        schema["properties"][verb].setdefault("description", schema["description"])
    parts["Effect"] = {
        "description": f"An effect is known by one of these keys: {', '.join(VERBS)}.",
        "anyOf": [_ref(it.__name__) for it in VERBS.values()],
    }
    parts["Expression"] = {
        "description": 'A number, or an expression in quotes such as "1 + skill".',
        "type": ["number", "string"],
    }
    parts["When"] = {
        "description": "A need, or an expression in quotes that must hold.",
        "anyOf": [_ref("Need"), _TEXT],
    }
    _allow_short_forms(parts)
    _allow_templates(parts)
    whole = {**parts.pop("Pack"), "$defs": parts}
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": "Downtime homebrew", **_for_toml(whole)}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _with_heirs(model: type[BaseModel]) -> list[type[BaseModel]]:
    return [model, *(it for heir in model.__subclasses__() for it in _with_heirs(heir))]


def _describe(properties: Schema, model: type[BaseModel]) -> None:
    """A key is described by the comment above its field, which costs other commands nothing."""
    for kind in (it for it in model.__mro__ if issubclass(it, Part)):
        for comment, name in _COMMENTED.findall(inspect.getsource(kind)):
            if field := model.model_fields.get(name):
                words = " ".join(line.strip(" #") for line in comment.splitlines())
                properties[field.alias or name].setdefault("description", words)


def _allow_short_forms(parts: Schema) -> None:
    for name, short in (("Pick", _TEXT), ("TableRow", _TEXT), ("Limit", _ref("Expression"))):
        parts[name] = {"anyOf": [parts[name], short]}
    # TOML reads `party.coin = 1` as a table within the table.
    prices = {"type": "object", "additionalProperties": _ref("Expression")}
    for name in ("Action", "Addition"):
        cost = parts[name]["properties"]["cost"]
        cost["additionalProperties"] = {"anyOf": [_ref("Expression"), prices]}


def _allow_templates(parts: Schema) -> None:
    action = parts["Action"]
    parts["Pack"]["properties"]["templates"]["additionalProperties"] = {
        "type": "object",
        "properties": dict(action["properties"]),
        "additionalProperties": False,
    }
    action["anyOf"] = [{"required": action.pop("required")}, {"required": ["like"]}]
    action["properties"]["like"] = parts["Addition"]["properties"]["like"] = _LIKE


def _for_toml(schema: Schema) -> Schema:
    """TOML has no null, and the titles that pydantic makes up only repeat the keys."""
    found: Schema = {}
    for key, it in schema.items():
        if key == "shape":
            found |= _ref(it)
        elif key in ("properties", "$defs"):
            found[key] = {name: _for_toml(each) for name, each in it.items()}
        elif key == "anyOf":
            kinds = [_for_toml(each) for each in it if each != {"type": "null"}]
            found |= kinds[0] if len(kinds) == 1 else {key: kinds}
        elif key in ("items", "additionalProperties") and isinstance(it, dict):
            found[key] = _for_toml(it)
        elif key == "description":
            found[key] = " ".join(it.split())
        elif key != "title" and it is not None:
            found[key] = it
    return found
