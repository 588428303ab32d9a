"""An error or a warning in words for someone who has never seen the command line."""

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
    "busy": ("Try again in a moment.", "Try again in a moment."),
}
_COMMAND = re.compile(r"`(?:downtime )?(?:do )?([^`]*)`")
_OPTION = re.compile(r"(?<![\w-])--([a-z][\w-]*)(?: [A-Z]+\b)?")


def plain(text: str) -> str:
    """Names a command by its form's title, and an option by its field's label."""
    text = _COMMAND.sub(lambda it: f"“{title(it[1].partition(' --')[0])}”", text)
    return _OPTION.sub(lambda it: f"“{title(it[1])}”", text)


def title(name: str) -> str:
    words = name.replace("-", " ").replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def advice(error: DowntimeError, gm: bool) -> str:
    if error.code in _ADVICE:
        return _ADVICE[error.code][not gm]
    sentences = re.split(r"(?<=[.?]) ", error.hint)
    return " ".join(it for it in sentences if not re.search(r"`|(?<!\w)--\w|downtime [a-z]+ ", it))
