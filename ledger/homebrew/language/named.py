"""Things that an action finds by their names, and not through an option that refers to them."""

import re
from collections.abc import Iterator
from typing import Any

from ledger.homebrew.language.belongings import Cure, Take
from ledger.homebrew.language.expressions import Part
from ledger.homebrew.language.flow import Do
from ledger.homebrew.language.names import SLOT
from ledger.homebrew.language.requirements import Need
from ledger.homebrew.language.rolls import Result
from ledger.homebrew.language.scene import Book, Scene
from ledger.homebrew.language.steps import Clock, Draw, Standing, Stat, Step, Write
from ledger.text.names import fold, slug
from ledger.text.syntax import parse, walk

# The fields whose wordings end up in the entry, or in something that it makes.
_SPOKEN = ("summary", "say", "thread", "give", "note", "text", "prompt", "label")
_AMOUNTS = ("by", "to", "count", "budget", "level", "days", "periods", "let", "with_")
_FACES = re.compile(r"\b(face|showing)\s*\(", re.IGNORECASE)
_PLACES = re.compile(r"\{[^{}]*\b(first|second)\b", re.IGNORECASE)


def parts(value: object) -> Iterator[Part]:
    if isinstance(value, Part):
        yield value
        value = vars(value)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from parts(item)


def draw_on_named(scene: Scene, action: Part) -> None:
    """An entry is secret if it would speak a secret name: one that was typed, or one that the
    action's own words spell out. That is settled before any step, whichever band comes up.
    A secret that is found and not spoken of hides only the step that touches it."""
    if id(action) not in (reach := scene.book.reach):
        reach[id(action)] = action, reached(action, scene.book)
    found, spoken = reach[id(action)][1], None
    for part in found:
        wording, thing = _sought(scene, part)
        renamed = getattr(thing, "covers", {}).get("name")
        if not (secrets := [it for it in (thing, renamed) if it and scene.play.is_secret(it)]):
            continue
        if spoken is None:
            said = (getattr(it, field, None) for it in found for field in _SPOKEN)
            words = [scene.say(it) for it in said if isinstance(it, str)]
            spoken = fold(
                " ".join([getattr(scene.decision, "command", "").replace("-", " "), *words])
            )
        if _is_typed(scene, wording) or fold(thing.name) in spoken:
            for secret in secrets:
                scene.play.draw_on(secret)


def reached(action: Part, book: Book) -> list[Part]:
    """Its parts, and those of the tables, shared effects and tracks that it may set off."""
    found, seen = list(parts(action)), set()
    for part in found:
        more: object = None
        if isinstance(part, Draw):
            more = book.tables[part.table]
        elif isinstance(part, Do):
            more = book.routines[part.do]
        elif isinstance(part, Stat):
            more = book.tracks.get(part.stat)
        if more is not None and id(more) not in seen:
            seen.add(id(more))
            found.extend(parts(more))
    return found


def holds_dice(part: Part) -> bool:
    if isinstance(part, Write):
        # Its `to` is a wording.
        return False
    values = (vars(part).get(name) for name in _AMOUNTS)
    amounts = (
        it for value in values for it in (value.values() if isinstance(value, dict) else [value])
    )
    trees = (parse(it) for it in amounts if isinstance(it, str) and isinstance(part, Step | Result))
    return any(it.kind == "call" and it.word == "dice" for tree in trees for it in walk(tree))


def reads_faces(action: Part, book: Book) -> bool:
    texts = [*(vars(it).values() for it in reached(action, book)), *book.values.values()]
    return any(_FACES.search(str(it)) for it in texts)


def minds_order(question: Part, book: Book) -> bool:
    """Whether its effects tell the first pick from the second."""
    return any(_PLACES.search(str(vars(it).values())) for it in reached(question, book))


def _sought(scene: Scene, part: Part) -> tuple[str, Any]:
    """The wording by which a part looks for something, and what that finds."""
    match part:
        case Clock():
            return part.clock, scene.sought("project", part.clock)
        case Standing():
            return part.standing, scene.sought("faction", part.standing)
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
