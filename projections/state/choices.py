"""Choices that wait for an answer."""

from itertools import cycle, islice

from ledger.campaign import Choice, origin
from projections.results import Result
from projections.view import View


class Waiting(Result):
    entry: int
    who: str
    prompt: str
    # How many to pick, and from what.
    ask: str
    options: dict[str, str]
    # One answer of the right form. Empty if only a name will do.
    example: str = ""


def in_order(view: View, choice: Choice) -> bool:
    """Whether it matters which pick is first, or one may be made twice. A player's view lacks a
    choice's data, and this tells no more of it than its prompt does."""
    data = (view.today.choices.get(choice.id) or choice).data
    return bool(data.get("ordered") or data.get("repeats"))


def waiting(view: View, choice: Choice) -> Waiting:
    options = {key: view.say(meaning) for key, meaning in choice.options}
    example = ",".join(islice(cycle(choice.keys), max(choice.least, 1)))
    return Waiting(
        entry=origin(choice.id),
        who=view.name(choice.who),
        prompt=view.say(choice.prompt),
        ask=choice.ask,
        options=options,
        example=example,
    )
