"""The stats of one sheet: those that are stored, those that show at 0, and derived ones."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ledger.campaign import PARTY, Character
from ledger.campaign.entity import Bearer
from ledger.engine.decision import Decision
from ledger.engine.fields import FieldSpec
from ledger.text.amounts import Amount
from projections.view import View

if TYPE_CHECKING:
    from ledger.homebrew.language.model import Option


def stats_of(view: View, owner: Bearer) -> dict[str, Amount]:
    """Those that its sheet shows to this viewer, in the sheet's order."""
    rules = view.rules
    known = (key for key in rules.known_stats if key in owner.stats)
    return _values(view, owner, [*rules.usual_stats(owner), *known, *sorted(owner.stats)])


def unlisted_stats(view: View, owner: Character) -> dict[str, Amount]:
    """A character's derived stats that no sheet has room for, such as a modifier."""
    rules = view.rules
    listed = {*rules.stats, *rules.party_stats, *rules.faction_stats}
    keys = [key for key, it in rules.known_stats.items() if it.derived and key not in listed]
    return {} if owner.id == PARTY else _values(view, owner, keys)


def _values(view: View, owner: Bearer, keys: Sequence[str]) -> dict[str, Amount]:
    rules, campaign, hides = view.rules, view.campaign, view.visibility.hides_number
    return {
        key: rules.value(campaign, owner, key)
        for key in dict.fromkeys(keys)
        if not hides((owner.id, "stats", key))
    }


def stat_text(view: View, owner: Bearer, key: str, value: Amount) -> str:
    """As a sheet has it: "HP 14/18", "Stress 5/9", "Hold weak"."""
    rules = view.rules
    stat = rules.stat(key)
    most = stat.size or (rules.game.maximum(owner, key) if isinstance(owner, Character) else 0)
    return stat.on_sheet(value) + (f"/{stat.spell(most)}" if most else "")


def option_of(kind: type[Decision], spec: FieldSpec) -> "Option | None":
    """How a field was declared, if its action is data."""
    action = getattr(kind, "action", None)
    return action.options.get(spec.label) if action else None
