"""Commands, help and errors, in words for someone who has never seen the command line."""

import re

from ledger.errors import DowntimeError

# By an error's code: the way out for a GM, and for a player.
_ADVICE = {
    "no-period": ("Open a period first, or give an override.", "Your GM opens the next one."),
    "no-budget": (
        "Grant more, open the next period, or give an override.",
        "Ask your GM for more.",
    ),
    "rule": ("An override lets it through.", "Your GM can make an exception."),
    "cannot-afford": ("An override lets it through.", ""),
    "roll-needed": ("Roll at the table, and enter the result.", "Your GM rolls this one."),
    "conflicts": ("Keep or drop each of them.", ""),
    "new-terms": ("It waits for the player to agree.", "Agree to that, or withdraw it."),
    "figure-needed": ("", ""),
    "busy": ("Try again in a moment.", "Try again in a moment."),
}
_COMMAND = re.compile(r"`(?:downtime )?(?:do )?([^`]*)`")
_OPTION = re.compile(r"(?<![\w-])--([a-z][\w-]*)(?: [A-Z]+\b)?")
_HEADINGS = {
    "adjust": "Raise or lower a number",
    "advance": "Let time pass",
    "character add": "Add a character",
    "character away": "Mark a character away",
    "character back": "Bring a character back",
    "character player": "Say who plays a character",
    "character rename": "Rename a character",
    "character retire": "Retire a character",
    "choose": "Answer a choice",
    "close": "Close the period",
    "condition add": "Add a condition",
    "condition remove": "Remove a condition",
    "do other": "Something else",
    "faction add": "Add a faction",
    "faction rename": "Rename a faction",
    "give": "Add a thing to a sheet",
    "grant": "Grant more time",
    "note": "Write a note",
    "open": "Open a period",
    "project abandon": "Abandon a project",
    "project add": "Add a project",
    "project edit": "Edit a project",
    "project reopen": "Reopen a project",
    "project tick": "Tick a project",
    "reveal": "Reveal a secret",
    "rules add": "Add homebrew",
    "rules set": "Set house rules",
    "schedule add": "Add a schedule",
    "schedule stop": "Stop a schedule",
    "session start": "Start a session",
    "set": "Set a number",
    "shop add": "Add a ware",
    "shop edit": "Edit a ware",
    "shop remove": "Remove a ware",
    "shop restock": "Restock a ware",
    "split": "Share out",
    "standing": "Change standing",
    "stat define": "Define a stat",
    "take": "Take a thing off a sheet",
    "thread add": "Open a thread",
    "thread resolve": "Resolve a thread",
    "transfer": "Give",
}
_LABELS = {
    "dice": "The dice",
    "do": "What happens",
    "get": "In return for",
    "give": "Hands over",
    "id": "Thread",
    "settings": "House rules",
    "thing": "What",
}
# What help says of how a line is typed, and what a form says in its place.
_TYPING = [
    (re.compile(pattern), instead)
    for pattern, instead in (
        (r"\s*\[default: ([^\]]*)\]", r" If left empty: \1."),
        (r",? as STAT=N", ""),
        (r"[^.]*(?:[A-Z]+=[±+]?[A-Z]+|Repeat it|`downtime |--dry-run)[^.]*\.", ""),
        (r"(?:[;,] (?:or )?several)?,? with commas|,? or `all`", ""),
        (r"`all`", "“Everyone”"),
        (r"(?:the )?`party`(?! makes)", "the party"),
        (r"`(period|today)`", r"“\1”"),
        (r"\bNAME\b", "its name"),
        (r" from a TOML file", ""),
        (r"a command carried out", "something happen"),
    )
]


def plain(text: str) -> str:
    """Names a command by its form's title, and an option by its field's label."""
    text = _COMMAND.sub(lambda it: f"“{heading(it[1].partition(' --')[0])}”", text)
    return _OPTION.sub(lambda it: f"“{title(it[1])}”", text)


def heading(command: str) -> str:
    """The title of a command's form."""
    return _HEADINGS.get(command) or title(command.removeprefix("do "))


def label_of(field: str) -> str:
    return _LABELS.get(field.rstrip("_")) or title(field)


def plain_help(text: str) -> str:
    text = " ".join(text.split())
    for pattern, instead in _TYPING:
        text = pattern.sub(instead, text)
    return plain(text).strip()


def title(name: str) -> str:
    words = name.replace("-", " ").replace("_", " ").strip()
    words = re.sub(r"\b(npc|td|xp)\b", lambda it: it[0].upper(), words)
    return words[:1].upper() + words[1:]


def advice(error: DowntimeError, gm: bool) -> str:
    if error.code in _ADVICE:
        return _ADVICE[error.code][not gm]
    sentences = re.split(r"(?<=[.?]) ", error.hint)
    return " ".join(it for it in sentences if not re.search(r"`|(?<!\w)--\w|downtime [a-z]+ ", it))
