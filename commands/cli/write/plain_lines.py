"""A short cut through click for the plain lines of a script, where parsing is half the work."""

from collections.abc import Sequence
from typing import Any

from ledger.rulebook.catalog import Catalog
from ledger.rules.decision import specs

_STAMP = ("why", "by", "override", "key")
# These do more than pass their options on.
_WRITTEN_BY_HAND = ("init", "rules add")


def read_plain(
    decisions: Catalog, words: Sequence[str]
) -> tuple[str, dict[str, Any], dict[str, Any]] | None:
    """A decision's command, fields and stamp. None if the line is anything but whole names,
    arguments and `--option value` pairs: click then has the say, and words any error."""
    command = " ".join(words[:2]) if " ".join(words[:2]) in decisions else words[0]
    if command not in decisions or command in _WRITTEN_BY_HAND:
        return None
    known = specs(decisions[command])
    options = {f"--{it.label}": it for it in known.values() if not it.positional}
    fields: dict[str, Any] = {}
    stamp: dict[str, Any] = {}
    arguments = []
    rest = iter(words[command.count(" ") + 1 :])
    for word in rest:
        spec = options.get(word)
        if spec and spec.shape == "flag":
            fields[spec.name] = True
        elif spec and spec.shape != "pairs" and spec.name not in fields:
            fields[spec.name] = next(rest, None)
        elif word[:2] == "--" and word[2:] in _STAMP:
            stamp[word[2:]] = next(rest, None)
        elif word[:1] != "-" or word[1:2].isdigit():
            arguments.append(word)
        else:
            return None
    for spec in (it for it in known.values() if it.positional):
        if arguments and spec.shape == "pairs":
            fields[spec.name], arguments = tuple(arguments), []
        elif arguments:
            fields[spec.name] = arguments.pop(0)
    missing = any(it.required and name not in fields for name, it in known.items())
    if arguments or missing or None in (*fields.values(), *stamp.values()):
        return None
    return command, fields, stamp
