"""Things that an action finds by their names, and not through an option that refers to them."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.actions.expressions import SLOT, Part
from ledger.actions.model import Action, RandomTable
from ledger.actions.requirements import Need
from ledger.actions.scene import Scene
from ledger.actions.steps import Clock, Cure, Draw, Standing, Take
from ledger.text.names import fold, slug

# The fields whose wordings end up in the entry, or in something that it makes.
_SPOKEN = ("summary", "say", "thread", "give", "note", "text", "prompt", "label")


def parts(value: object) -> Iterator[Part]:
    if isinstance(value, Part):
        yield value
        value = vars(value)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from parts(item)


def draw_on_named(scene: Scene, action: Action, tables: Mapping[str, RandomTable]) -> None:
    """An entry is secret if it would speak a secret name: one that was typed, or one that the
    action's own words spell out. That is settled before any step, whichever band comes up.
    A secret that is found and not spoken of hides only the step that touches it."""
    reached, spoken = _reached(action, tables), None
    for part in reached:
        wording, thing = _sought(scene, part)
        renamed = getattr(thing, "covers", {}).get("name")
        if not (secrets := [it for it in (thing, renamed) if it and scene.play.is_secret(it)]):
            continue
        if spoken is None:
            said = (getattr(it, field, None) for it in reached for field in _SPOKEN)
            words = [scene.say(it) for it in said if isinstance(it, str)]
            spoken = fold(" ".join([scene.decision.command.replace("-", " "), *words]))
        if _is_typed(scene, wording) or fold(thing.name) in spoken:
            for secret in secrets:
                scene.play.draw_on(secret)


def _reached(action: Action, tables: Mapping[str, RandomTable]) -> list[Part]:
    reached, drawn = list(parts(action)), set()
    for part in reached:
        if isinstance(part, Draw) and part.table not in drawn:
            drawn.add(part.table)
            reached.extend(parts(tables[part.table]))
    return reached


def _sought(scene: Scene, part: Part) -> tuple[str, Any]:
    """The wording by which a part looks for something, and what that finds."""
    match part:
        case Clock():
            return part.clock, scene.find("project", part.clock)
        case Standing():
            return part.standing, scene.find("faction", part.standing)
        case Take():
            return part.take, scene.sheet(part.on).holding(scene.name(part.take), part.kind)
        case Cure():
            return part.cure, scene.sheet(part.on).condition(scene.name(part.cure))
        case Need():
            wording = part.holding or part.condition or part.standing or part.clock
            return wording or "", part.concerns(scene)
    return "", None


def _is_typed(scene: Scene, wording: str) -> bool:
    options = (slug(slot[1]) for slot in SLOT.finditer(wording))
    return any(scene.given(it) is not None and not scene.entity(it) for it in options)
