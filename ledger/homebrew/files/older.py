"""A campaign keeps the version of a game's file that it began with. Where that does not say whose
a figure is, the file that ships today says it for the option or the stat of the same name. It
also lends its help, in place of any that was written for a terminal alone."""

from dataclasses import replace

from ledger.engine.game import Stat
from ledger.homebrew.files.loaded import Loaded
from ledger.homebrew.language import Action, Option
from ledger.homebrew.language.scene import Book
from ledger.text.names import slug
from ledger.text.syntax import parse, walk

_MARKS = ("whose", "even_left_out", "claim_when", "takes_part")
# Other help is left alone: it may be a GM's own, or tell of a rule that has changed since.
_FORMER_HELP = {
    "0 for smooth, 2 for contained, 4 for loud, 6 for wild. [default: 0]",
    "1 for each trigger that came up, or 2 if it did so often. [default: 1]",
    "From 1 for lesser to 4 for fatal. [default: 1]",
    "How many miles, days, rides or tolls. [default: 1]",
    "Learn a language or a tool, for 1 gp a day. The same line carries on later.",
    "Make a magic item. The same line carries on later.",
    "Make a nonmagical item, for half its price. The same line carries on later.",
    "Scribe a spell scroll. The same line carries on later.",
    "The days that it takes. [default: 1]",
    "The days to spend now. [default: as many as it needs and there are]",
    "The days to spend. [default: all that are left]",
    "What is added to the d20: a number, or a stat such as con-mod.",
}


def current_help(own: str, shipped: str) -> str:
    return shipped if own in _FORMER_HELP else own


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
    help = current_help(action.help, newer.help)
    return action.model_copy(update={"options": action.options | options, "help": help})


def marked_book(file: Loaded, shipped: Loaded) -> Book:
    return replace(file.book, sought={*file.book.sought, *shipped.book.sought})


def _marked_option(option: Option, newer: Option, file: Loaded, lacking: set[str]) -> Option:
    """`lacking` has the values that the newer action names, and the older does not."""
    option = option.model_copy(update={"help": current_help(option.help, newer.help)})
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
