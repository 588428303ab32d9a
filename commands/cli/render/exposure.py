"""Telling the GM what a write lets the players see."""

from commands.cli.render.narration import INDENT, drawn, one_line
from commands.cli.terminal import dim, paragraph, table
from commands.service.models.entries import Audience, Disclosure, Shown, Telling
from ledger.messages.quoting import quoted
from ledger.text.names import listing

# How many changes fit in a line that is read at a glance.
_AT_A_GLANCE = 4
_FATES = {"void": "voided", "amend": "amended", "undo": "undone", "redo": "redone"}


def disclosure_lines(found: Disclosure) -> list[str]:
    """Never cut short, since the one entry left out could be the one that matters."""
    rows = []
    for shown in found.entries:
        about = f" for {listing(shown.about)}" if shown.about else ""
        part = "" if shown.whole else f" (its hidden steps{about})"
        rows.append((f"#{shown.told.entry}", one_line(shown.told) + part))
        rows += [("", dim(words)) for words in shown.words]
    rows += [("", f"The progress of {name}: {at:,} of {of:,}") for name, at, of in found.progress]
    title = f"{listing(found.to)} will now see:" if found.to else "This goes public:"
    lines = paragraph(title, INDENT) + table(rows, indent=INDENT) if rows else []
    to = f" --to {quoted(','.join(found.to))}" if found.to else ""
    for entry, others in found.held_back.items():
        reveals = listing(f"`downtime reveal {it}{to}`" for it in others)
        lines += paragraph(f"Entry {entry} stays hidden until {reveals} too.", INDENT)
    return lines + [line for it in found.private for line in paragraph(it, INDENT)]


def still_public_line(entries: list[int]) -> list[str]:
    if not entries:
        return []
    which, number = ("entry", entries[0]) if len(entries) == 1 else ("entries", "N")
    text = (
        f"Players can still read {which} {listing(entries)}, struck out. "
        f"`downtime amend {number} secret=yes` hides {'it' if len(entries) == 1 else 'one'}."
    )
    return paragraph(dim(text), INDENT)


def traces_line(traces: list[Shown], told: Telling | None = None) -> list[str]:
    """`told` is the one entry that left them. An import has many, and gives none."""
    seen = [f"{it.subject} {drawn(it)}" for it in traces[:_AT_A_GLANCE]]
    if more := len(traces) - len(seen):
        seen.append(f"and {more:,} more")
    if told and told.targets and told.kind in _FATES:
        seen.append(f"that entry {told.targets[0]} is {_FATES[told.kind]}")
    bare = "there is an entry" if told else "there are entries"
    text = f"Players see: {'; '.join(seen)}." if seen else f"Players see only that {bare}."
    return paragraph(dim(text), INDENT if told else 0)


def audience_line(audience: Audience) -> list[str]:
    players = audience.players
    said = (
        [f"{listing(players)} {'sees' if len(players) == 1 else 'see'} it all."] if players else []
    )
    said += [
        f"{player} cannot see it all, as it concerns secret "
        f"{'entry' if len(entries) == 1 else 'entries'} {listing(entries)}."
        for player, entries in audience.left_out.items()
    ]
    return paragraph(dim(" ".join(said)), INDENT) if said else []
