"""What entries did to sheets, in a recap's few words."""

from collections.abc import Iterable, Mapping

from ledger.campaign import Cell
from ledger.text.amounts import Amount, exact
from projections.history.changes import Shown
from projections.view import View

# From here up, a difference is easier to read than the two numbers.
_LARGE = 100


def phrases(
    view: View, changes: Iterable[Shown], summary: str = "", sums: Mapping[Cell, Amount] = {}
) -> dict[str, list[str]]:
    """By subject. A thing that the summary has named already is not named again. `sums` are
    changes of stats that have no one before and after."""
    found: dict[str, list[str]] = {}
    for (subject, _, key), total in sums.items():
        if key and total:
            found.setdefault(subject, []).append(_difference(view, key, total))
    for change in changes:
        subject, field, key = change.cell
        if field == "stats" and key:
            said = _stat(view, key, change.before, change.after)
        elif field == "details" and key:
            said = f"{view.rules.stat(key).label}: {change.after or 'none'}"
        elif field in ("holdings", "conditions"):
            said = "" if change.thing in summary else change.brief
        else:
            continue
        if said:
            found.setdefault(subject, []).append(said)
    return found


def _stat(view: View, key: str, before: Amount, after: Amount) -> str:
    stat = view.rules.stat(key)
    if stat.coins or not (-_LARGE < before < _LARGE and -_LARGE < after < _LARGE):
        return _difference(view, key, after - before)
    return f"{stat.label} {stat.spell_value(before)} → {stat.spell_value(after)}"


def _difference(view: View, key: str, by: Amount) -> str:
    stat = view.rules.stat(key)
    return f"{stat.label} {stat.spell_change(exact(by))}"
