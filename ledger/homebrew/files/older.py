"""A campaign keeps the version of a game's file that it began with. Where that does not say whose
a figure is, the file that ships today says it for the option or the stat of the same name."""

from dataclasses import replace

from ledger.engine.game import Stat
from ledger.homebrew.files.loaded import Loaded
from ledger.homebrew.language import Action, Option
from ledger.homebrew.language.scene import Book
from ledger.homebrew.language.syntax import parse, walk
from ledger.text.names import slug

_MARKS = ("whose", "even_left_out", "claim_when", "takes_part")


def marked_stat(stat: Stat, file: Loaded, shipped: Loaded) -> Stat:
    if stat.key not in shipped.stats:
        return stat
    own, newer = file.stats[stat.key], shipped.stats[stat.key]
    return replace(
        stat,
        rating=bool(newer.rating) if own.rating is None else own.rating,
        changes_hands=bool(newer.changes_hands) if own.changes_hands is None else own.changes_hands,
    )


def marked_action(name: str, file: Loaded, shipped: Loaded) -> Action:
    action = file.actions[name]
    if name not in shipped.actions:
        return action
    newer = shipped.actions[name]
    options = {
        key: _marked_option(option, newer.options[key], file, newer.let.keys() - action.let.keys())
        for key, option in action.options.items()
        if key in newer.options and option.type == newer.options[key].type
    }
    return action.model_copy(update={"options": action.options | options})


def marked_book(file: Loaded, shipped: Loaded) -> Book:
    return replace(file.book, sought={*file.book.sought, *shipped.book.sought})


def _marked_option(option: Option, newer: Option, file: Loaded, lacking: set[str]) -> Option:
    """`lacking` has the values that the newer action names, and the older does not."""
    if option.gm_only or option.model_fields_set.intersection(_MARKS):
        return option
    marks = {name: getattr(newer, name) for name in _MARKS}
    if newer.claim_when is not None:
        nodes = walk(parse(str(newer.claim_when)))
        if lacking.intersection(node.word for node in nodes if node.kind == "name"):
            marks |= {"whose": None, "claim_when": None, "even_left_out": True}
    offered = set(map(slug, option.among))
    if newer.among and all(
        key in file.stats and slug(file.stats[key].group) in offered for key in newer.among
    ):
        marks["among"] = newer.among
    return option.model_copy(update=marks)
