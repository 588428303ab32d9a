"""Entries and changes as lines of text."""

from collections import Counter
from collections.abc import Iterable

from commands.cli.terminal import Styled, bar, bold, dim, paragraph, table
from commands.service.models.entries import Shown, Telling, Waiting
from ledger.messages.quoting import quoted
from ledger.text.names import sentence

INDENT = 5
# More subjects than this with the very same change share one line.
_CROWD = 6


def heading(label: str, summary: str, struck: bool = False) -> list[str]:
    indent = max(INDENT, len(label) + 1)
    first, *rest = paragraph(dim(summary) if struck else summary, indent)
    return [paragraph(bold(label))[0] + first[len(label) :], *rest]


def drawn(change: Shown) -> str:
    """Its words, behind a bar if it is progress towards a target."""
    if change.target is None:
        return change.phrase
    return f"{bar(change.after, change.target)} {change.phrase}"


def change_lines(changes: Iterable[Shown], most: int | None = None) -> list[str]:
    phrases: dict[tuple[str, str], list[str]] = {}
    for change in changes:
        phrases.setdefault((change.kind, change.subject), []).append(drawn(change))
    alike: dict[tuple[str, str], list[str]] = {}
    for (kind, subject), said in phrases.items():
        alike.setdefault((kind, ", ".join(said)), []).append(subject)
    rows: list[tuple[str, str]] = []
    kinds: list[str] = []
    for (kind, text), subjects in alike.items():
        crowd = len(subjects) > _CROWD
        rows += [(it, text) for it in ([f"{len(subjects):,} {kind}s"] if crowd else subjects)]
        kinds += [kind] * (len(rows) - len(kinds))
    if most is None or len(rows) <= most:
        return table(rows, indent=INDENT)
    # A share for each kind, so that a crowd of characters hides no clock or thread.
    seen: Counter[str] = Counter()
    share, shown = most // len(set(kinds)), []
    for kind, row in zip(kinds, rows, strict=True):
        seen[kind] += 1
        shown += [row] * (seen[kind] <= share)
    return table(shown, indent=INDENT) + _more(len(rows) - len(shown))


def _more(count: int) -> list[str]:
    said = f"and {count:,} more; `downtime show` has them all"
    return paragraph(dim(said), INDENT) if count else []


def entry_lines(told: Telling, label: str | None = None, most: int | None = None) -> list[str]:
    tags = [it for it in (told.history, "secret" if told.secret and told.command else "") if it]
    summary = told.summary + (f" [{'; '.join(tags)}]" if tags else "")
    lines = heading(label or f"#{told.entry}", summary, struck=not told.stands)
    if told.why:
        lines += paragraph(Styled(f"“{told.why}”", italic=True), INDENT)
    several = len({roll.who for roll in told.rolls}) > 1
    for roll in told.rolls[:most]:
        whose = f"{roll.who}: " if several and roll.who else ""
        lines += paragraph(whose + roll.text, INDENT, 2)
    lines += _more(len(told.rolls) - len(told.rolls[:most]))
    lines += change_lines(told.changes, most)
    for note in told.notes[:most]:
        lines += paragraph(dim(note), INDENT)
    lines += _more(len(told.notes) - len(told.notes[:most]))
    if told.override:
        lines += paragraph(Styled(f"Override: {told.override}", fg="yellow"), INDENT, 2)
    for refusal in told.lifted:
        lines += paragraph(Styled(f"Lifted: {refusal}", fg="yellow"), INDENT, 2)
    return lines


def choice_lines(choice: Waiting, indent: int = INDENT) -> list[str]:
    asks = f"{choice.who} has a choice. {sentence(choice.prompt)}"
    line = f"downtime choose {quoted(choice.who)} {choice.example or 'NAME'} --entry {choice.entry}"
    return [
        *paragraph(Styled(asks, fg="cyan"), indent),
        *table(((bold(key), text) for key, text in choice.options.items()), indent=indent + 2),
        *paragraph(dim(f"Choose {choice.ask}. For example:"), indent, 2),
        *paragraph(dim(line), indent + 2, 2),
    ]


def one_line(told: Telling) -> str:
    text = told.summary + (f" — {told.why}" if told.why else "")
    tags = [told.approval, told.history, "override" if told.override else ""]
    tags.append("secret" if told.secret and told.command else "")
    text += f" [{'; '.join(filter(None, tags))}]" if any(tags) else ""
    return text if told.stands else dim(text)


def local_time(time: str, pattern: str = "%Y-%m-%d %H:%M") -> str:
    from datetime import datetime

    return datetime.fromisoformat(time).astimezone().strftime(pattern)
