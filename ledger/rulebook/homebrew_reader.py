"""Checking a homebrew file against a campaign, with all of its faults reported at once."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any, TypeVar

from pydantic import ValidationError

from ledger import limits
from ledger.campaign import Campaign
from ledger.campaign.settings import StatDefinition
from ledger.engine.decision import specs
from ledger.engine.game import Stat
from ledger.engine.other_names import clash_of, meanings_of
from ledger.errors import BadInput
from ledger.homebrew.files import spans
from ledger.homebrew.files.pack import Pack
from ledger.homebrew.files.parsing import parse_file
from ledger.homebrew.files.problems import FileProblem, Path, from_pydantic
from ledger.homebrew.files.templates import filled_in, liked, names_bound, section
from ledger.homebrew.language.expressions import ANSWER, Scope, known
from ledger.homebrew.language.lookups import check_rows
from ledger.messages.parts import own_text
from ledger.rulebook.rulebook import Rulebook
from ledger.text.amounts import read_coins
from ledger.text.names import counted, rationed_suggestions, slug

# Words that amounts, wordings and sheets use for something else.
_NOT_NAMES = ("who", "party", "total", "actions", "days", *ANSWER)
_NOT_STATS = ("name", "player", "actions-left", "days-left")
# What every action, or every command, takes already.
_NOT_OPTIONS = (
    *("action", "dice", "result", "choose", "help", "json", "campaign", "yes", "keep", "drop"),
    *("why", "by", "override", "secret", "dry-run", "key", "before", "source"),
    *("at", "as-recorded", "public"),
)
# The tables whose keys are names of the GM's choosing.
_NAMED = (
    "stats",
    "tables",
    "actions",
    "options",
    "cost",
    "bands",
    "picks",
    "values",
    "effects",
    "lookups",
    "settings",
    "triggers",
    "notices",
)
_LISTED = 200
DEEPEST_VALUES = 7

T = TypeVar("T")
D = TypeVar("D")


@rationed_suggestions()
def read(text: str, file: str, campaign: Campaign) -> tuple[str, Pack]:
    """Returns the name under which it is kept, and what it holds."""
    raw = parse_file(text, file)
    if crowded := list(_too_many(raw, ())):
        raise _refusal(file, crowded, raw)
    named = raw.get("name") if isinstance(raw.get("name"), str) else PurePath(file).stem
    name = slug(str(named)) or "homebrew"
    others = Rulebook.of(campaign).without(name)
    problems = list(_fill_in_templates(raw))
    problems += [
        *_circles(raw),
        *_names_taken(raw, others),
        *_same_names(raw, ()),
        *_frame(raw, others),
    ]
    for key, table in section(raw, "tables").items():
        problems += spans.of_table(("tables", key), table)
    for key, action in section(raw, "actions").items():
        problems += spans.of_action(("actions", key), action)
        problems += _option_names(("actions", key, "options"), section(action, "options"))
    for key, addition in section(raw, "extend").items():
        problems += _addition(key, addition, others)
    problems += spans.of_further_rolls((), raw)
    try:
        pack = Pack.model_validate(raw, context=_scope(raw, others, campaign))
    except ValidationError as error:
        problems += [from_pydantic(it, raw) for it in error.errors(include_url=False)]
    else:
        problems += _other_names_taken(pack, others, campaign)
    if problems:
        raise _refusal(file, problems, raw)
    if not (
        pack.game or pack.stats or pack.actions or pack.extend or pack.triggers or pack.standing
    ):
        raise BadInput(
            f"{own_text(file)} declares no actions and no stats.",
            "Start an action with [actions.NAME].",
            "empty-homebrew",
            field="file",
        )
    return name, pack


def _scope(raw: dict[str, Any], others: Rulebook, campaign: Campaign) -> Scope:
    on_sheets = (key for it in campaign.characters.unordered() for key in it.stats)
    in_words = Rulebook.of(campaign).text_stats.keys() & campaign.settings.defined.keys()
    stats, actions = (
        section(raw, "stats"),
        [*section(raw, "actions").values(), *section(raw, "extend").values()],
    )
    coins = next(
        (it["coins"] for it in stats.values() if isinstance(it, dict) and "coins" in it), ""
    )
    shared = {key: it for key, it in raw.items() if key not in ("actions", "extend", "templates")}
    # Shared effects, tables and values are played within actions, and may use those actions' names.
    borrows = any(key in raw for key in ("effects", "values", "triggers", "lookups", "templates"))
    options = {slug(key): None for it in actions for key in section(it, "options") if borrows}
    extended = (
        others.actions[slug(it)] for it in section(raw, "extend") if slug(it) in others.actions
    )
    return Scope(
        stats=sorted(
            {*map(slug, stats), *others.known_stats, *others.text_stats, *in_words, *on_sheets}
        ),
        tables=sorted(map(slug, section(raw, "tables"))),
        routines=sorted(map(slug, section(raw, "effects"))),
        values=[
            *map(slug, [*section(raw, "values"), *section(raw, "settings")]),
            *(it.key for it in others.game.house_rules),
            *(it.label for kind in extended for it in specs(kind).values()),
        ],
        lookups={slug(key): _or(0, check_rows, it) for key, it in section(raw, "lookups").items()},
        coins=_or(None, read_coins, coins),
        budget="days" if "days" in section(raw, "game") else others.game.budget,
        options=options,
        locals=set(names_bound(raw)),
        shared_locals={
            *names_bound(section(raw, "effects")),
            *names_bound(section(shared, "tables")),
        },
        rolls=borrows,
    )


def _or(otherwise: D, read: Callable[[Any], T], raw: object) -> T | D:
    """What is at fault here is reported under its own key."""
    try:
        return read(raw)
    except (ValueError, TypeError, AttributeError):
        return otherwise


def _fill_in_templates(raw: dict[str, Any]) -> Iterator[FileProblem]:
    templates = {slug(key): it for key, it in section(raw, "templates").items()}
    size = 0
    for kind in ("actions", "extend"):
        for key, action in section(raw, kind).items():
            for name in liked(action):
                size += len(repr(templates.get(name)))
                if name not in templates:
                    yield FileProblem((kind, key, "like"), f'there is no template "{name}"')
            if size > 2 * limits.HOMEBREW_BYTES:
                yield FileProblem((kind, key, "like"), "with its templates, the file is over 2 MB")
                return
            raw[kind][key] = filled_in(action, templates)


def _circles(raw: dict[str, Any]) -> Iterator[FileProblem]:
    """Named values and derived stats that use themselves, or each other too deeply."""
    texts = {slug(key): (("values", key), it) for key, it in section(raw, "values").items()}
    for key, stat in section(raw, "stats").items():
        if isinstance(stat, dict) and "derived" in stat:
            texts[slug(key)] = ("stats", key), stat["derived"]
    uses = {
        name: [it for it in map(slug, re.findall(r"\w+(?:-[^\W\d]\w*)*", str(text))) if it in texts]
        for name, (_, text) in texts.items()
    }
    # How many values each one comes to in all, counted one level further in each round.
    work = dict.fromkeys(uses, 0)
    for _ in range(DEEPEST_VALUES):
        last, work = work, {name: 1 + sum(work[it] for it in used) for name, used in uses.items()}
    for name in (it for it in uses if work[it] != last[it] or work[it] > limits.HOMEBREW_NAMES):
        yield FileProblem(texts[name][0], "it uses itself, or too many other named values in turn")


def _addition(key: str, addition: object, others: Rulebook) -> Iterator[FileProblem]:
    try:
        name = known(slug(key), others.actions, "action to extend")
    except ValueError as error:
        yield FileProblem(("extend", key), str(error))
        return
    path, options = ("extend", key, "options"), section(addition, "options")
    yield from _option_names(path, options)
    own = {it.label for it in specs(others.actions[name]).values()}
    # Long work's own flag gives way to a file's.
    own -= {getattr(others.actions[name], "says_new", "")}
    yield from (
        FileProblem((*path, it), "the action has it already") for it in options if slug(it) in own
    )


def _own_actions(rules: Rulebook) -> set[str]:
    """Every game has `do other`, and homebrew may put its own in that place."""
    return set(rules.actions) - {"other"}


def _names_taken(raw: dict[str, Any], others: Rulebook) -> Iterator[FileProblem]:
    for kind, taken in (("stats", others.known_stats), ("actions", _own_actions(others))):
        for key in section(raw, kind):
            name = slug(key)
            owner = [it for it, pack in others.homebrew.items() if name in getattr(pack, kind)]
            if owner and not (isinstance(raw[kind][key], dict) and raw[kind][key].get("replaces")):
                yield FileProblem(
                    (kind, key),
                    f"the name is taken by the homebrew {owner[0]}; "
                    f'to replace that whole, begin this file with name = "{owner[0]}"',
                )
            elif name in taken and not (
                isinstance(it := raw[kind][key], dict) and it.get("replaces")
            ):
                ways = f"; add replaces = true, or add to it under [extend.{name}]"
                cause = f"the name is taken by {others.game.title}" + ways * (kind == "actions")
                yield FileProblem((kind, key), cause)
            elif kind == "stats" and (name in _NOT_STATS or _means_something_else(name)):
                yield FileProblem((kind, key), "the name is taken by the ledger itself")


def _other_names_taken(pack: Pack, others: Rulebook, campaign: Campaign) -> Iterator[FileProblem]:
    """A game's file yields to what the campaign has added, so that it can always be upgraded."""
    stats = [it.as_stat(key, lambda _: None) for key, it in pack.stats.items()]
    defined = (
        Stat(key, others.stat(key).label).defined_as(StatDefinition(*said))
        for key, said in campaign.settings.defined.items()
    )
    known = (*others.known_stats.values(), *others.text_stats.values(), *defined)
    beside = () if pack.game else known
    meanings = meanings_of([*beside, *stats])
    for stat in stats:
        for name in stat.also:
            if name in _NOT_STATS:
                yield FileProblem(("stats", stat.key, "also"), f"{name} is the ledger's own")
            elif clash := clash_of(meanings, name, stat.key):
                yield FileProblem(("stats", stat.key, "also"), clash)


def _option_names(path: Path, options: dict[str, Any]) -> Iterator[FileProblem]:
    for key in options:
        if slug(key) != "days" and (slug(key) in _NOT_OPTIONS or _means_something_else(slug(key))):
            yield FileProblem((*path, key), "the name is taken by the ledger itself")
        elif not re.fullmatch("[a-z][a-z0-9-]*", slug(key) or "a"):
            yield FileProblem((*path, key), "an option is named in a to z, digits and hyphens")


def _means_something_else(name: str) -> bool:
    return name in _NOT_NAMES or bool(re.fullmatch(r"\d*d?\d+", name))


def _too_many(value: Any, path: Path) -> Iterator[FileProblem]:
    """Each use of a name is held against all of its kind. Nothing uses an action's name."""
    if not isinstance(value, dict):
        return
    most = limits.HOMEBREW_NAMES
    if len(value) > most and path != ("actions",):
        yield FileProblem(
            path or ("the top",), f"it has {len(value):,} keys, and the limit is {most:,}"
        )
        return
    for key, item in value.items():
        yield from _too_many(item, (*path, key))


def _same_names(value: Any, path: Path) -> Iterator[FileProblem]:
    if not isinstance(value, dict):
        return
    first: dict[str, str] = {}
    for key, item in value.items():
        if path and path[-1] in _NAMED and first.setdefault(slug(key), key) != key:
            yield FileProblem(
                (*path, key), f"the name is taken: it is the same as {first[slug(key)]}"
            )
        yield from _same_names(item, (*path, key))


def _frame(raw: dict[str, Any], others: Rulebook) -> Iterator[FileProblem]:
    if "game" not in raw:
        return
    if owner := [name for name, pack in others.homebrew.items() if pack.game]:
        yield FileProblem(("game",), f"the homebrew {owner[0]} has set it already")
    elif _own_actions(Rulebook(others.game_id)):
        yield FileProblem(
            ("game",), f"{others.game.title} has its own; this is for a campaign of the blank game"
        )


def _refusal(file: str, problems: list[FileProblem], raw: dict[str, Any]) -> BadInput:
    positions: dict[Path, dict[str, int]] = {}
    in_order = sorted(problems, key=lambda it: _place(it.path, raw, positions))
    lines = [f"- {it}" for it in in_order[:_LISTED]]
    if len(problems) > _LISTED:
        lines.append(f"- and {len(problems) - _LISTED:,} more.")
    return BadInput(
        "\n".join([f"{own_text(file)} has {counted(len(problems), 'problem')}:", *lines]),
        "Mend the file and add it again. Nothing was written.",
        "bad-homebrew",
        field="file",
        problems=len(problems),
    )


def _place(path: Path, raw: Any, positions: dict[Path, dict[str, int]]) -> list[int]:
    """Sorts problems as their keys stand in the file. `positions` keeps the tables seen so far."""
    place: list[int] = []
    for step in path:
        if isinstance(step, int) and isinstance(raw, list):
            place.append(step)
        elif isinstance(step, str) and isinstance(raw, dict) and step in raw:
            if (table := path[: len(place)]) not in positions:
                positions[table] = {key: at for at, key in enumerate(raw)}
            place.append(positions[table][step])
        else:
            break
        raw = raw[step]
    return place
