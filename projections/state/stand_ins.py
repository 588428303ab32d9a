"""What might be typed into an action's fields, and how a line spells it."""

import shlex
from collections.abc import Iterable, Mapping
from itertools import pairwise

from ledger.campaign import Campaign, Character
from ledger.engine.decision import Decision, ratings, specs
from ledger.engine.fields import FieldSpec, Ref
from ledger.messages.quoting import quoted
from ledger.rulebook.rulebook import Rulebook
from projections.state.stats import option_of

# An action's fields, as they are typed. A flag that is set is `YES`.
Typed = dict[str, str]
YES = "yes"


def placeholder(spec: FieldSpec) -> str:
    return "N" if spec.numeric and not spec.positional else spec.label.upper()


def is_figure(kind: type[Decision], spec: FieldSpec) -> bool:
    """Whether it takes a number, be that whole or an amount."""
    option = option_of(kind, spec)
    return spec.numeric or bool(option and option.type == "amount")


def stand_ins(
    campaign: Campaign, who: Character, kind: type[Decision], spec: FieldSpec, typed: Typed
) -> list[str]:
    """The likeliest first. Free text is stood in for by its own placeholder."""
    if spec.shape == "flag":
        return [YES]
    if spec.choices:
        return list(spec.choices)
    if spec.ref and spec.from_sheet:
        owner = _owner(campaign, who, spec.ref, typed)
        # A sheet with no rating for it leaves only a number, for the GM to vouch for.
        return ratings(Rulebook.of(campaign), campaign, owner, spec) or ["1"]
    if spec.ref:
        return list(dict.fromkeys(_names(campaign, who, spec.ref, typed)))
    action = getattr(kind, "action", None)
    option = option_of(kind, spec)
    example = _in_example(kind, spec)
    if is_figure(kind, spec):
        ends = [option.least, option.most] if option else []
        found = [1, *example, 0, *ends]
    elif action and action.requires:
        # A requirement may look for a thing by a name that is typed as text.
        kinds = ("holding", "condition", "faction", "project")
        known = (name for it in kinds for name in _names(campaign, who, Ref(it), typed))
        found = [placeholder(spec), *known]
    else:
        found = [placeholder(spec)]
    return list(dict.fromkeys(map(str, found)))


def _names(campaign: Campaign, who: Character, ref: Ref, typed: Typed) -> Iterable[str]:
    if ref.kind == "character":
        others = [it.name for it in campaign.crew() if it.id != who.id]
        return [*others, who.name, campaign.party.name]
    if ref.kind == "project":
        projects = sorted(campaign.projects.live(), key=lambda it: it.owner != who.id)
        return [it.name for it in projects if it.owner in (None, who.id)]
    if ref.kind == "faction":
        factions = sorted(campaign.factions.live(), key=lambda it: it.owner != who.id)
        return [it.name for it in factions]
    if ref.kind == "thread":
        return [it.label for it in campaign.threads.live() if it.who in (None, who.id)]
    owner = _owner(campaign, who, ref, typed)
    if ref.kind == "stat":
        stats = map(Rulebook.of(campaign).stat, owner.stats)
        keys = [it.key for it in stats if not (it.size or it.words)]
        return [*sorted(keys, key=lambda key: -owner.stat(key)), "1"]
    return [it.name for it in (owner.held if ref.kind == "holding" else owner.suffered)(ref.only)]


def _owner(campaign: Campaign, who: Character, ref: Ref, typed: Typed) -> Character:
    named = typed.get(ref.instead) or typed.get(ref.of) or who.name
    return campaign.characters.named(named) or campaign.party


def _in_example(kind: type[Decision], spec: FieldSpec) -> list[str]:
    try:
        words = shlex.split(kind.example)
    except ValueError:
        # Homebrew's example is any text.
        return []
    if spec.positional:
        return words[kind.positional.index(spec.name) :][:1]
    return [value for option, value in pairwise(words) if option == f"--{spec.label}"]


def line(kind: type[Decision], typed: Mapping[str, str]) -> str:
    """As it follows `downtime`, for a shell."""
    arguments, options = [], []
    for name, spec in specs(kind).items():
        if name not in typed:
            continue
        if spec.positional:
            arguments += typed[name].split() if spec.shape == "pairs" else [typed[name]]
        else:
            options += [f"--{spec.label}"] + [typed[name]] * (spec.shape != "flag")
    dashed = any(it.startswith("-") for it in arguments)
    words = [*options, "--", *arguments] if dashed else [*arguments, *options]
    return " ".join([kind.command, *map(quoted, words)])
