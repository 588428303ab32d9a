"""Parts of actions, written once. `like = "NAME"` starts an action from [templates.NAME]."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.text.names import slug


def section(raw: object, key: str) -> dict[str, Any]:
    """A table of the file as it was parsed, or nothing if something else stands there."""
    found = raw.get(key) if isinstance(raw, dict) else None
    return found if isinstance(found, dict) else {}


def liked(action: object) -> list[str]:
    like = action.get("like", []) if isinstance(action, dict) else []
    return [slug(str(it)) for it in (like if isinstance(like, list) else [like])]


def filled_in(action: object, templates: Mapping[str, object]) -> object:
    """The action's own keys come first and win. Lists are joined, the template's first."""
    if not isinstance(action, dict) or "like" not in action:
        return action
    whole: object = {key: it for key, it in action.items() if key != "like"}
    for name in reversed(liked(action)):
        whole = _merged(templates.get(name, {}), whole)
    return whole


def names_bound(raw: object) -> Iterator[str]:
    """Every name that a `let`, a `with` or a choice's `as` within gives a value to."""
    if isinstance(raw, dict):
        for key, item in raw.items():
            if key in ("let", "with") and isinstance(item, dict):
                yield from map(slug, item)
            elif key == "of":
                yield slug(str(raw.get("as", "chosen")))
            yield from names_bound(item)
    elif isinstance(raw, list):
        for item in raw:
            yield from names_bound(item)


def _merged(base: object, own: object, key: str = "") -> object:
    if isinstance(base, list) and isinstance(own, list):
        return [*base, *own]
    if not (isinstance(base, dict) and isinstance(own, dict)):
        return own
    # Bands are ranked and options are typed in their order, so there the template leads.
    order = {**base, **own} if key in ("bands", "options") else {**own, **base}
    return {it: _merged(base.get(it), own[it], it) if it in own else base[it] for it in order}
