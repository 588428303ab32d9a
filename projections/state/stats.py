"""The stats of one sheet: those that are stored, those that show at 0, and derived ones."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ledger.campaign import PARTY, Character
from ledger.campaign.details import words_in
from ledger.campaign.entity import Bearer
from ledger.engine.decision import Decision
from ledger.engine.fields import FieldSpec
from ledger.engine.game import Stat
from ledger.text.amounts import Amount
from projections.state.items import (
    AnyStat,
    DetailItem,
    DotsItem,
    NumberItem,
    PurseItem,
    TrackItem,
    WordItem,
)
from projections.view import View

if TYPE_CHECKING:
    from ledger.homebrew.language.model import Option

# A longer scale is a plain number: nobody counts that many dots or boxes.
_MOST_MARKS = 12


def stats_of(view: View, owner: Bearer) -> dict[str, Amount]:
    """Those that its sheet shows to this viewer, in the sheet's order."""
    rules = view.rules
    known = (key for key in rules.known_stats if key in owner.stats)
    # A stray stat goes once it has been emptied into the one that has its name.
    own = (
        key
        for key, value in sorted(owner.stats.items())
        if value or not (key in rules.other_names or key in rules.text_stats)
    )
    return _values(view, owner, [*rules.usual_stats(owner), *known, *own])


def details_of(view: View, owner: Bearer) -> dict[str, str]:
    """Its stats of words that are filled in, in the sheet's order."""
    keys = [*view.rules.text_stats, *sorted(owner.details)] if owner.details else []
    return {key: text for key in keys if (text := owner.detail(key))}


def detail_item(view: View, owner: Bearer, key: str, text: str) -> DetailItem:
    stat = view.rules.stat(key)
    return DetailItem(
        label=stat.label,
        text=f"{stat.label}: {text}",
        why={"who": owner.name, "stat": key},
        cell=(owner.id, "details", key),
        stat=key,
        value=text,
        words=words_in(text) if stat.many else [text],
    )


def unlisted_stats(view: View, owner: Character) -> dict[str, Amount]:
    """A character's derived stats that no sheet has room for, such as a modifier."""
    rules = view.rules
    listed = {*rules.stats, *rules.party_stats, *rules.faction_stats}
    keys = [key for key, it in rules.known_stats.items() if it.derived and key not in listed]
    return {} if owner.id == PARTY else _values(view, owner, keys)


def _values(view: View, owner: Bearer, keys: Sequence[str]) -> dict[str, Amount]:
    rules, campaign, hidden = view.rules, view.campaign, view.hidden_stats(owner.id)
    return {key: rules.value(campaign, owner, key) for key in keys if key not in hidden}


def stat_item(view: View, owner: Bearer, key: str, value: Amount) -> AnyStat:
    """Its kind follows from what the game says of the stat."""
    rules = view.rules
    stat = rules.stat(key)
    most = stat.size or (rules.game.maximum(owner, key) if isinstance(owner, Character) else 0)
    reading, out_of = stat.on_sheet(value), f"/{stat.spell(most)}" if most else ""
    is_short = stat.whole and stat.least == 0 and 0 < (stat.most or 0) <= _MOST_MARKS
    fields: dict[str, Any] = {
        "label": stat.label,
        "text": reading + out_of,
        "why": {"who": owner.name, "stat": key},
        "cell": (owner.id, "stats", key),
        "stat": key,
        "value": value,
        "most": most or (stat.most if is_short else None),
        "reading": reading,
        "out_of": out_of,
    }
    if stat.coins:
        words = stat.spell(value).split()
        counted = list(zip(words[::2], words[1::2], strict=False))
        return PurseItem(**fields, coins=dict(stat.coins.coins), counted=counted)
    if word := stat.word(value):
        return WordItem(**fields, word=word)
    if most:
        return TrackItem(**fields)
    # A bonus or a die has a notation of its own.
    if is_short and stat.format == Stat.format:
        return DotsItem(**fields) if stat.rating else TrackItem(**fields)
    return NumberItem(**fields)


def option_of(kind: type[Decision], spec: FieldSpec) -> "Option | None":
    """How a field was declared, if its action is data."""
    action = getattr(kind, "action", None)
    return action.options.get(spec.label) if action else None
