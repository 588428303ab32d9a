"""What entries did to sheets, in a recap's few words."""

from collections.abc import Iterable

from ledger.text.amounts import Amount, exact
from projections.history.changes import Shown
from projections.view import View

# From here up, a difference is easier to read than the two numbers.
_LARGE = 100


def phrases(view: View, changes: Iterable[Shown], summary: str = "") -> dict[str, list[str]]:
    """By subject. A thing that the summary has named already is not named again."""
    found: dict[str, list[str]] = {}
    for change in changes:
        subject, field, key = change.cell
        if field == "stats" and key:
            said = _stat(view, key, change.before, change.after)
        elif field in ("holdings", "conditions"):
            said = "" if change.thing in summary else change.brief
        else:
            continue
        if said:
            found.setdefault(subject, []).append(said)
    return found


def net_phrases(view: View, changes: list[Shown]) -> dict[str, list[str]]:
    """As `phrases`, for changes far apart, of which only the sum is news."""
    sums: dict[tuple[str, str], Amount] = {}
    for change in changes:
        subject, field, key = change.cell
        if field == "stats" and key:
            sums[subject, key] = sums.get((subject, key), 0) + change.after - change.before
    found: dict[str, list[str]] = {}
    for (subject, key), total in sums.items():
        if total:
            found.setdefault(subject, []).append(_difference(view, key, total))
    for subject, said in phrases(view, (it for it in changes if it.cell[1] != "stats")).items():
        found.setdefault(subject, []).extend(said)
    return found


def _stat(view: View, key: str, before: Amount, after: Amount) -> str:
    stat = view.rules.stat(key)
    if stat.coins or not (-_LARGE < before < _LARGE and -_LARGE < after < _LARGE):
        return _difference(view, key, after - before)
    return f"{stat.label} {stat.spell_value(before)} → {stat.spell_value(after)}"


def _difference(view: View, key: str, by: Amount) -> str:
    stat = view.rules.stat(key)
    return f"{stat.label} {stat.spell_change(exact(by))}"
