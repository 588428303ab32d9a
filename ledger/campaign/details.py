"""How a stat of words is held: as the steps that made it, so that a viewer can be given it
without the steps that are secret from them. A list is one text, with commas between its words."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from ledger.text.names import fold

How = Literal["set", "add", "remove"]
# Each is [how, text, secret], in plain lists, as JSON gives them back.
Steps = list[list[Any]]


def words_in(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def changed(text: str, how: How, words: str) -> str:
    if how == "set":
        return words
    held = {fold(it): it for it in words_in(text)}
    for word in words_in(words):
        if how == "add":
            held.setdefault(fold(word), word)
        else:
            held.pop(fold(word), None)
    return ", ".join(held.values())


def text_of(steps: Steps | None) -> str:
    text = ""
    for how, words, _ in steps or ():
        text = changed(text, how, words)
    return text


def with_step(steps: Steps | None, how: How, words: str, secret: Iterable[int]) -> Steps | None:
    """Only those steps are kept that some viewer still needs."""
    numbers, earlier = sorted(secret), steps or []
    if how == "set":
        earlier = [it for it in earlier if not set(numbers) <= set(it[2])]
    steps = [*earlier, [how, words, numbers]]
    return steps if any(it[2] for it in steps) else in_the_open(text_of(steps))


def without(steps: Steps | None, hides: Callable[[list[int]], bool]) -> Steps | None:
    return in_the_open(text_of([it for it in steps or () if not hides(it[2])]))


def in_the_open(text: str) -> Steps | None:
    return [["set", text, []]] if text else None
