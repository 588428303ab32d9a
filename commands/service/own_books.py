"""The bounds of a player's own books: their characters, the party's loot, the stats they see."""

from collections.abc import Collection, Iterator, Mapping

from ledger.campaign import PARTY
from ledger.decisions.changing_hands import kind_changes_hands, stat_changes_hands
from ledger.engine.decision import Decision, specs
from ledger.engine.resolve import BadField
from ledger.engine.traits import Trait
from ledger.errors import Forbidden
from ledger.messages.parts import field, own_text
from ledger.text.names import fold, listing, nearest
from projections.view import View
from projections.visibility import private_levels

# A player's new character is played by them, and their project is open to them.
NOT_ASKED = ("npc", "player", "hide_progress")


def owner_field(kind: type[Decision]) -> str:
    """The field that says whose books it goes into."""
    return "owner" if kind.has(Trait.OWN_BOOKS) and "owner" in specs(kind) else kind.actor_field


def goes_unsaid(player: str, name: str, fields: Mapping[str, object]) -> bool:
    """Whether a field that is not the player's to give says only what would be so anyway."""
    if name == "player":
        return fold(str(fields[name])) == fold(player)
    return name in NOT_ASKED and fields[name] is False


def as_their_own(
    player: str, own: Mapping[str, str], kind: type[Decision], fields: Mapping[str, object]
) -> Mapping[str, object]:
    """Left without an owner, a character, project or thread would be nobody's.
    `own` has the names of the player's characters, by id."""
    if "player" in specs(kind):
        return {**fields, "player": player}
    name = owner_field(kind)
    if fields.get(name) or specs(kind)[name].required:
        return fields
    if not own:
        raise Forbidden("You have no character in play.", "Add one first.", "forbidden", field=name)
    if len(own) > 1:
        raise BadField(name, "Which of your characters is it for?", f"Give {field(name)}.")
    return {**fields, name: next(iter(own.values()))}


def claims(decision: Decision) -> set[str]:
    """No rule stands behind it, so all that it says is a claim."""
    if not decision.has(Trait.OWN_BOOKS):
        return set()
    owner = owner_field(type(decision))
    said = decision.given().keys() & specs(type(decision)).keys()
    return said - {owner, *NOT_ASKED} or {owner}


def stats_in_sight(view: View) -> set[str]:
    """Those that the rules name, or that a sheet or a price in sight has."""
    seen, rules = view.campaign, view.rules
    known = {*rules.known_stats, *rules.text_stats, *rules.party_stats}
    known -= rules.faction_stats.keys() - {*rules.stats, *rules.party_stats}
    known.update(key for it in seen.characters.unordered() for key in (*it.stats, *it.details))
    known.update(key for it in seen.wares.live() for key in it.price)
    return known - {key for key, level in private_levels(view.today).items() if level == "gm"}


def check_stats(view: View, decision: Decision) -> None:
    """A stat that is hidden is refused in the words for one that there is not."""
    allowed = stats_in_sight(view)
    for name, key in _stats_named(decision):
        name = name if name in specs(type(decision)) else "stats"
        if key not in allowed:
            near = nearest(key, sorted(allowed))
            advice = f"Did you mean {listing(near, 'or')}?" if near else "The GM can add one."
            cause = f'You have no stat called "{own_text(key)}".'
            raise Forbidden(cause, advice, "forbidden", field=name)
        if PARTY in _bearers(decision) and not _is_loot(view, key):
            cause = f"The party's {view.rules.stat(key).label} is the GM's to change."
            raise Forbidden(cause, "Ask your GM.", "forbidden", field=name)


def concerns_only(
    own: Collection[str], view: View, decision: Decision, claimed: Collection[str]
) -> bool:
    """Whether it names only these characters and the party's loot, and stats that are in sight.
    `claimed` are the claims that its own rule finds."""
    named, stats = _bearers(decision), {key for _, key in _stats_named(decision)}
    if not named <= {*own, PARTY} or (stats and not stats <= stats_in_sight(view)):
        return False
    if PARTY not in named:
        return True
    kind = vars(decision).get("kind")
    # A rule claims what is moved if that cannot change hands.
    are_goods = {"thing", "amount"}.isdisjoint(claimed) and (not kind or kind_changes_hands(kind))
    return are_goods and all(_is_loot(view, key) for key in stats)


def _is_loot(view: View, key: str) -> bool:
    return stat_changes_hands(view.campaign, view.rules, key)


def _bearers(decision: Decision) -> set[str]:
    return {
        subject
        for name, spec in specs(type(decision)).items()
        if spec.ref and spec.ref.kind in ("character", "faction")
        for subject in _texts(getattr(decision, name))
    }


def _stats_named(decision: Decision) -> Iterator[tuple[str, str]]:
    """With the field of each."""
    known = specs(type(decision))
    for name, value in vars(decision).items():
        ref = known[name].ref if name in known else None
        if isinstance(value, dict):
            yield from ((name, key) for key in value)
        elif ref and ref.kind == "stat":
            yield from ((name, it) for it in _texts(value) if not it.lstrip("+-").isdecimal())
        elif decision.has(Trait.EXCHANGE) and not ref:
            yield from ((name, it.rpartition("=")[0]) for it in _texts(value) if "=" in it)


def _texts(value: object) -> list[str]:
    return [it for it in (value if isinstance(value, tuple) else [value]) if isinstance(it, str)]
